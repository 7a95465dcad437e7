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
INSERT INTO "session_message" VALUES('msg_2f509c836001y5asYiBFzOGKfp','ses_d0af6412dffeEiBCx4SZ7Wly1U','user',4,1799407400374,1799407400391,'{"time":{"created":1799407400374},"text":"Get help with narwhal","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f509f678001rTPm4DC2eZ8Jm9','ses_d0af6412dffeEiBCx4SZ7Wly1U','assistant',5,1799407400708,1799407401794,'{"time":{"created":1799407400708,"streamed":1799407401336,"completed":1799407401734},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0001_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"cd ../shop"},"content":[{"type":"text","text":"(no output)"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799407401039,"ran":1799407401238,"completed":1799407401682}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f509fbda001H14NJgxxALZGYt','ses_d0af6412dffeEiBCx4SZ7Wly1U','assistant',12,1799407402084,1799407405211,'{"time":{"created":1799407402084,"streamed":1799407402582,"completed":1799407405195},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0002_0","name":"subagent","executed":false,"state":{"status":"completed","input":{"description":"Count","prompt":"Count the lines, okapi.","agent":"general"},"content":[{"type":"text","text":"<subagent sessionID=\"ses_d0af6016cffeQw08IavVN2iKK1\" state=\"completed\">\nModel text okapi.\n</subagent>"}],"metadata":{"sessionID":"ses_d0af6016cffeQw08IavVN2iKK1","status":"completed","truncated":false}},"time":{"created":1799407402430,"ran":1799407402531,"completed":1799407405183}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f509ff1a0026VwQG0BrhFGb5A','ses_d0af6016cffeQw08IavVN2iKK1','user',4,1799407403037,1799407403057,'{"time":{"created":1799407403037},"text":"You are a subagent spawned by another session.\nCount the lines, okapi."}');
INSERT INTO "session_message" VALUES('msg_2f50a007e001WXCBnd5uVlyzUS','ses_d0af6016cffeQw08IavVN2iKK1','assistant',5,1799407403267,1799407404296,'{"time":{"created":1799407403267,"streamed":1799407403987,"completed":1799407404263},"agent":"general","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0003_0","name":"read","executed":false,"state":{"status":"completed","input":{"path":"/SCRATCH/home/shop/notes.txt"},"content":[{"type":"text","text":"Read file /SCRATCH/home/shop/notes.txt, lines 1-1\n1: File body okapi."}],"metadata":{"truncated":false}},"time":{"created":1799407403689,"ran":1799407403852,"completed":1799407404204}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":604,"output":24,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50a05ee0013Wd3Tx8m2PY6n1','ses_d0af6016cffeQw08IavVN2iKK1','assistant',12,1799407404571,1799407405035,'{"time":{"created":1799407404571,"streamed":1799407404966,"completed":1799407405002},"agent":"general","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":605,"output":25,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50a081b001fxGB7YByMRsunq','ses_d0af6016cffeQw08IavVN2iKK1','idle',17,1799407405083,1799407405103,'{"time":{"created":1799407405083},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f50a092e001QbZuKvvoJRJ1yJ','ses_d0af6412dffeEiBCx4SZ7Wly1U','assistant',19,1799407405424,1799407405683,'{"time":{"created":1799407405424,"streamed":1799407405634,"completed":1799407405655},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":603,"output":23,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50a0a8f001NoD7qprfmtsp7S','ses_d0af6412dffeEiBCx4SZ7Wly1U','idle',24,1799407405711,1799407405746,'{"time":{"created":1799407405711},"outcome":"succeeded"}');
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
INSERT INTO "session_v2" VALUES('ses_d0af6412dffeEiBCx4SZ7Wly1U','d9cdc90f484a010ad32cdbe52d8b01ef6b0cea4c',NULL,NULL,NULL,NULL,'gentle-island','/SCRATCH/home/payroll','','A title','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,NULL,NULL,1799407386923,1799407405655,1799407400073,1799407405711,NULL,'succeeded',NULL,NULL,NULL,0);
INSERT INTO "session_v2" VALUES('ses_d0af6016cffeQw08IavVN2iKK1','d9cdc90f484a010ad32cdbe52d8b01ef6b0cea4c',NULL,'ses_d0af6412dffeEiBCx4SZ7Wly1U',NULL,NULL,'quiet-cabin','/SCRATCH/home/payroll','','Count','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,1209,49,0,800,0,NULL,NULL,'general',NULL,1799407402720,1799407405002,1799407402901,1799407405083,NULL,'succeeded',NULL,NULL,NULL,0);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_v2_project_idx` ON `session_v2` (`project_id`);
CREATE INDEX `session_v2_workspace_idx` ON `session_v2` (`workspace_id`);
CREATE INDEX `session_v2_parent_idx` ON `session_v2` (`parent_id`);
CREATE INDEX `session_v2_time_suspended_idx` ON `session_v2` (`time_suspended`) WHERE "session_v2"."time_suspended" is not null;
COMMIT;
