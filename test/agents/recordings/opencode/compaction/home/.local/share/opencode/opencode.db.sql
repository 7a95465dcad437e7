PRAGMA journal_mode = wal;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE `session_message` (
          `id` text PRIMARY KEY,
          `session_id` text NOT NULL,
          `type` text NOT NULL,
          `seq` integer NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_session_message_session_id_session_v2_id_fk` FOREIGN KEY (`session_id`) REFERENCES `session_v2`(`id`) ON DELETE CASCADE
        );
INSERT INTO "session_message" VALUES('msg_2f50f0f78001FtUZn6Rmt40BZB','ses_d0af11455ffecWkFLymtvp02MZ','user',4,1799407744283,1799407744305,'{"time":{"created":1799407744283},"text":"Do the first job","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f50f36d7001ptqQZsX8rrmxa4','ses_d0af11455ffecWkFLymtvp02MZ','assistant',5,1799407744915,1799407747059,'{"time":{"created":1799407744915,"streamed":1799407746092,"completed":1799407746928},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0001_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"echo first"},"content":[{"type":"text","text":"first\n"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799407745751,"ran":1799407745999,"completed":1799407746820}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50f4177001Y8ppPZdCQtpUNR','ses_d0af11455ffecWkFLymtvp02MZ','assistant',12,1799407747621,1799407748318,'{"time":{"created":1799407747621,"streamed":1799407748207,"completed":1799407748262},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50f455c001whAAF7346ziMZ8','ses_d0af11455ffecWkFLymtvp02MZ','idle',17,1799407748444,1799407748493,'{"time":{"created":1799407748444},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f50f466c001Rr9nr5cLRh7yyF','ses_d0af11455ffecWkFLymtvp02MZ','compaction',21,1799407749226,1799407750568,'{"time":{"created":1799407749226},"status":"completed","reason":"manual","model":{"id":"scripted","providerID":"scripted"},"summary":"<summary>\n## Objective\nSummary okapi.\n</summary>","cost":0,"tokens":{"input":603,"output":23,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50f4e54001LMLEoLoqZVKtKb','ses_d0af11455ffecWkFLymtvp02MZ','idle',24,1799407750755,1799407750810,'{"time":{"created":1799407750755},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f50f4f22001tpBYobq6c0q7Oa','ses_d0af11455ffecWkFLymtvp02MZ','user',27,1799407751482,1799407751514,'{"time":{"created":1799407751482},"text":"Go on","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f50f54c40014zrVWfgzZjLMZ5','ses_d0af11455ffecWkFLymtvp02MZ','assistant',28,1799407752464,1799407753344,'{"time":{"created":1799407752464,"streamed":1799407753267,"completed":1799407753342},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":604,"output":24,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50f5912001JEBFlpwwJz5nZi','ses_d0af11455ffecWkFLymtvp02MZ','idle',33,1799407753490,1799407753491,'{"time":{"created":1799407753490},"outcome":"succeeded"}');
CREATE TABLE `session_v2` (
          `id` text PRIMARY KEY,
          `project_id` text NOT NULL,
          `workspace_id` text,
          `parent_id` text,
          `fork_session_id` text,
          `fork_boundary` text,
          `slug` text NOT NULL,
          `directory` text NOT NULL,
          `path` text,
          `title` text,
          `version` text NOT NULL,
          `share_url` text,
          `summary_additions` integer,
          `summary_deletions` integer,
          `summary_files` integer,
          `summary_diffs` text,
          `metadata` text,
          `cost` real DEFAULT 0 NOT NULL,
          `tokens_input` integer DEFAULT 0 NOT NULL,
          `tokens_output` integer DEFAULT 0 NOT NULL,
          `tokens_reasoning` integer DEFAULT 0 NOT NULL,
          `tokens_cache_read` integer DEFAULT 0 NOT NULL,
          `tokens_cache_write` integer DEFAULT 0 NOT NULL,
          `revert` text,
          `permission` text,
          `agent` text,
          `model` text,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `time_busy` integer,
          `time_idle` integer,
          `time_viewed` integer,
          `idle_outcome` text,
          `time_compacting` integer,
          `time_archived` integer,
          `time_suspended` integer,
          `resume_attempts` integer DEFAULT 0 NOT NULL,
          CONSTRAINT `fk_session_v2_project_id_project_id_fk` FOREIGN KEY (`project_id`) REFERENCES `project`(`id`) ON DELETE CASCADE
        );
INSERT INTO "session_v2" VALUES('ses_d0af11455ffecWkFLymtvp02MZ','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,NULL,NULL,'swift-sailor','/SCRATCH/home/shop','','A title','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,2410,90,0,1600,0,NULL,NULL,NULL,NULL,1799407726006,1799407753342,1799407751138,1799407753490,NULL,'succeeded',NULL,NULL,NULL,0);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_v2_project_idx` ON `session_v2` (`project_id`);
CREATE INDEX `session_v2_workspace_idx` ON `session_v2` (`workspace_id`);
CREATE INDEX `session_v2_parent_idx` ON `session_v2` (`parent_id`);
CREATE INDEX `session_v2_time_suspended_idx` ON `session_v2` (`time_suspended`) WHERE "session_v2"."time_suspended" is not null;
COMMIT;
