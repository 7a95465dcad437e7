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
INSERT INTO "session_message" VALUES('msg_2f50688ff001Ro8hqKKZV8YPBH','ses_d0af99502ffePknxTg5SJWxvhn','user',4,1799407184223,1799407184267,'{"time":{"created":1799407184223},"text":"Do the first job","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f506aaaa001Nq2K3EOKms9S8b','ses_d0af99502ffePknxTg5SJWxvhn','assistant',5,1799407184827,1799407186628,'{"time":{"created":1799407184827,"streamed":1799407186008,"completed":1799407186536},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0001_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"echo first"},"content":[{"type":"text","text":"first\n"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799407185571,"ran":1799407185914,"completed":1799407186450}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f506b3c5001wqyPig4coj9y4O','ses_d0af99502ffePknxTg5SJWxvhn','assistant',12,1799407187030,1799407187644,'{"time":{"created":1799407187030,"streamed":1799407187563,"completed":1799407187607},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f506b736001dBl708mqsjsbUs','ses_d0af99502ffePknxTg5SJWxvhn','idle',17,1799407187766,1799407187768,'{"time":{"created":1799407187766},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f5072efc0022yuPpzJfwsOPdQ','ses_d0af99502ffePknxTg5SJWxvhn','location-switched',21,1799407218428,1799407218461,'{"time":{"created":1799407218428},"location":{"directory":"/SCRATCH/home/shop"},"projectID":"9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d","subpath":"","previous":{"location":{"directory":"/SCRATCH/home/shop"},"projectID":"9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d","subpath":""}}');
INSERT INTO "session_message" VALUES('msg_2f5072f62001hrovc2u6iIB0qv','ses_d0af99502ffePknxTg5SJWxvhn','idle',22,1799407218541,1799407218571,'{"time":{"created":1799407218541},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f5072fe00015NzK4CtbutSx99','ses_d0af99502ffePknxTg5SJWxvhn','user',25,1799407218864,1799407218889,'{"time":{"created":1799407218864},"text":"Go on","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f50731330011zzVw1OIzNvxoM','ses_d0af99502ffePknxTg5SJWxvhn','assistant',26,1799407219061,1799407219731,'{"time":{"created":1799407219061,"streamed":1799407219645,"completed":1799407219690},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":603,"output":23,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f507345a001VgpN6do3J5w6za','ses_d0af99502ffePknxTg5SJWxvhn','idle',31,1799407219802,1799407219826,'{"time":{"created":1799407219802},"outcome":"succeeded"}');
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
INSERT INTO "session_v2" VALUES('ses_d0af99502ffePknxTg5SJWxvhn','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,NULL,NULL,'swift-wolf','/SCRATCH/home/shop','','A title','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,NULL,NULL,1799407168522,1799407219690,1799407218741,1799407219802,NULL,'succeeded',NULL,NULL,NULL,0);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_v2_project_idx` ON `session_v2` (`project_id`);
CREATE INDEX `session_v2_workspace_idx` ON `session_v2` (`workspace_id`);
CREATE INDEX `session_v2_parent_idx` ON `session_v2` (`parent_id`);
CREATE INDEX `session_v2_time_suspended_idx` ON `session_v2` (`time_suspended`) WHERE "session_v2"."time_suspended" is not null;
COMMIT;
