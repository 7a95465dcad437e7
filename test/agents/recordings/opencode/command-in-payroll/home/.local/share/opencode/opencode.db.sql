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
INSERT INTO "session_message" VALUES('msg_2f50e145000106NGqc0KaAt6Q2','ses_d0af1f5dbffeGlXuvUwbcdK3Ef','user',4,1799407682184,1799407682221,'{"time":{"created":1799407682184},"text":"Look next door","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f50e43790017W9Fj0O1lHWUdQ','ses_d0af1f5dbffeGlXuvUwbcdK3Ef','assistant',5,1799407682556,1799407683716,'{"time":{"created":1799407682556,"streamed":1799407683335,"completed":1799407683681},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0001_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"echo narwhal","workdir":"../payroll"},"content":[{"type":"text","text":"narwhal\n"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799407683107,"ran":1799407683252,"completed":1799407683619}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50e4954001zw3lk5JVjwppvu','ses_d0af1f5dbffeGlXuvUwbcdK3Ef','assistant',12,1799407684039,1799407685049,'{"time":{"created":1799407684039,"streamed":1799407684644,"completed":1799407684948},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0002_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"echo back"},"content":[{"type":"text","text":"back\n"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799407684444,"ran":1799407684583,"completed":1799407684904}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50e4e79001U6TXalYlyO8UNZ','ses_d0af1f5dbffeGlXuvUwbcdK3Ef','assistant',19,1799407685399,1799407686064,'{"time":{"created":1799407685399,"streamed":1799407686011,"completed":1799407686057},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":603,"output":23,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50e520b001ESbXFnP3hsBAM6','ses_d0af1f5dbffeGlXuvUwbcdK3Ef','idle',24,1799407686155,1799407686156,'{"time":{"created":1799407686155},"outcome":"succeeded"}');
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
INSERT INTO "session_v2" VALUES('ses_d0af1f5dbffeGlXuvUwbcdK3Ef','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,NULL,NULL,'shiny-eagle','/SCRATCH/home/shop','','A title','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,NULL,NULL,1799407668132,1799407686057,1799407681910,1799407686155,NULL,'succeeded',NULL,NULL,NULL,0);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_v2_project_idx` ON `session_v2` (`project_id`);
CREATE INDEX `session_v2_workspace_idx` ON `session_v2` (`workspace_id`);
CREATE INDEX `session_v2_parent_idx` ON `session_v2` (`parent_id`);
CREATE INDEX `session_v2_time_suspended_idx` ON `session_v2` (`time_suspended`) WHERE "session_v2"."time_suspended" is not null;
COMMIT;
