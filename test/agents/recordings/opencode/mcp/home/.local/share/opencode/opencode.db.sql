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
INSERT INTO "session_message" VALUES('msg_2f4fe62ac001WaXQttHK61MYJQ','ses_d0b01bc7dffe0DkPXoKJZnvOLe','user',4,1799406680356,1799406680427,'{"time":{"created":1799406680356},"text":"Check the stock","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f4fefc1f0019rh2Ev0kwVKXUW','ses_d0b01bc7dffe0DkPXoKJZnvOLe','assistant',5,1799406681415,1799406685461,'{"time":{"created":1799406681415,"streamed":1799406683864,"completed":1799406685284},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0001_0","name":"execute","executed":false,"state":{"status":"completed","input":{"code":"return await tools.stock.lookup({sku: \"A1\"})"},"content":[{"type":"text","text":"Tool output okapi."}],"metadata":{"toolCalls":[{"tool":"stock.lookup","status":"completed","input":{"sku":"A1"}}],"truncated":false}},"time":{"created":1799406682983,"ran":1799406683709,"completed":1799406685070}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f4ff0f30001sXYJKedxrfITEk','ses_d0b01bc7dffe0DkPXoKJZnvOLe','assistant',12,1799406686646,1799406689675,'{"time":{"created":1799406686646,"streamed":1799406688704,"completed":1799406689499},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0002_0","name":"execute","executed":false,"state":{"status":"completed","input":{"code":"return await tools.stock.reserve({sku: \"A1\"})"},"content":[{"type":"text","text":"Tool output okapi."}],"metadata":{"toolCalls":[{"tool":"stock.reserve","status":"error","input":{"sku":"A1"}}],"error":true,"truncated":false}},"time":{"created":1799406688047,"ran":1799406688532,"completed":1799406689268}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f4ff1fc3001nnhDYUuvD4EOhd','ses_d0b01bc7dffe0DkPXoKJZnvOLe','assistant',19,1799406690435,1799406691183,'{"time":{"created":1799406690435,"streamed":1799406691086,"completed":1799406691164},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":603,"output":23,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f4ff23ef001enTXyub0tRuYS1','ses_d0b01bc7dffe0DkPXoKJZnvOLe','idle',24,1799406691311,1799406691398,'{"time":{"created":1799406691311},"outcome":"succeeded"}');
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
INSERT INTO "session_v2" VALUES('ses_d0b01bc7dffe0DkPXoKJZnvOLe','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,NULL,NULL,'witty-panda','/SCRATCH/home/shop','','A title','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,NULL,NULL,1799406636031,1799406691164,1799406679360,1799406691311,NULL,'succeeded',NULL,NULL,NULL,0);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_v2_project_idx` ON `session_v2` (`project_id`);
CREATE INDEX `session_v2_workspace_idx` ON `session_v2` (`workspace_id`);
CREATE INDEX `session_v2_parent_idx` ON `session_v2` (`parent_id`);
CREATE INDEX `session_v2_time_suspended_idx` ON `session_v2` (`time_suspended`) WHERE "session_v2"."time_suspended" is not null;
COMMIT;
