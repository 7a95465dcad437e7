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
INSERT INTO "session_message" VALUES('msg_2f50330d3001OlEk3dTxKZARex','ses_d0afd1c24ffeHIFusIrUGiLJ1x','user',4,1799406984569,1799406984638,'{"time":{"created":1799406984569},"text":"Say hello","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f503a0c1001BCKTCQJ6v1grJo','ses_d0afd1c24ffeHIFusIrUGiLJ1x','assistant',5,1799406985672,1799406991010,'{"time":{"created":1799406985672,"streamed":1799406988450,"completed":1799406990620},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0001_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"echo first"},"content":[{"type":"text","text":"first\n"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799406987191,"ran":1799406988052,"completed":1799406990162}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f503c1270017LQrwui9Hr3Lml','ses_d0afd1c24ffeHIFusIrUGiLJ1x','assistant',12,1799406994339,1799406995232,'{"time":{"created":1799406994339,"completed":1799406995048},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[],"finish":"error","error":{"type":"provider.invalid-request","message":"scripted failure","status":400,"response":{"body":"{\"type\": \"error\", \"error\": {\"type\": \"api_error\", \"message\": \"scripted failure\"}}"}}}');
INSERT INTO "session_message" VALUES('msg_2f503c79a001aGmz8SJyWV8Nr8','ses_d0afd1c24ffeHIFusIrUGiLJ1x','idle',14,1799406995354,1799406995494,'{"time":{"created":1799406995354},"outcome":"failed","error":{"type":"provider.invalid-request","message":"scripted failure","status":400,"response":{"body":"{\"type\": \"error\", \"error\": {\"type\": \"api_error\", \"message\": \"scripted failure\"}}"}}}');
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
INSERT INTO "session_v2" VALUES('ses_d0afd1c24ffeHIFusIrUGiLJ1x','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,NULL,NULL,'brave-falcon','/SCRATCH/home/shop','','A title','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,601,21,0,400,0,NULL,NULL,NULL,NULL,1799406938623,1799406995048,1799406983346,1799406995354,NULL,'failed',NULL,NULL,NULL,0);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_v2_project_idx` ON `session_v2` (`project_id`);
CREATE INDEX `session_v2_workspace_idx` ON `session_v2` (`workspace_id`);
CREATE INDEX `session_v2_parent_idx` ON `session_v2` (`parent_id`);
CREATE INDEX `session_v2_time_suspended_idx` ON `session_v2` (`time_suspended`) WHERE "session_v2"."time_suspended" is not null;
COMMIT;
