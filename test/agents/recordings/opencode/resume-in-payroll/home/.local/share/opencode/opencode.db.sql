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
INSERT INTO "session_message" VALUES('msg_2f50853a4001XUPlAbAc2rHsLT','ses_d0af7cef2ffe76GWXElC7t9PGd','user',4,1799407299320,1799407299339,'{"time":{"created":1799407299320},"text":"Say hello","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f5086b87001btul6tH6FDdhnx','ses_d0af7cef2ffe76GWXElC7t9PGd','assistant',5,1799407299623,1799407300327,'{"time":{"created":1799407299623,"streamed":1799407300266,"completed":1799407300306},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f5086f48001JA3PF9TTBsTwi3','ses_d0af7cef2ffe76GWXElC7t9PGd','idle',10,1799407300424,1799407300472,'{"time":{"created":1799407300424},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f508c9c2002NyRTLRVKsASApH','ses_d0af7cef2ffe76GWXElC7t9PGd','location-switched',14,1799407323586,1799407323624,'{"time":{"created":1799407323586},"location":{"directory":"/SCRATCH/home/payroll"},"projectID":"d9cdc90f484a010ad32cdbe52d8b01ef6b0cea4c","subpath":"","previous":{"location":{"directory":"/SCRATCH/home/shop"},"projectID":"9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d","subpath":""}}');
INSERT INTO "session_message" VALUES('msg_2f508ca1c0014TFEsSxMqGVKGO','ses_d0af7cef2ffe76GWXElC7t9PGd','idle',15,1799407323676,1799407323724,'{"time":{"created":1799407323676},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f508cc61001JG4c2cE5Itv0aO','ses_d0af7cef2ffe76GWXElC7t9PGd','system',18,1799407324257,1799407324258,'{"metadata":{"notice":"instructions","instructionSources":["core/environment"]},"time":{"created":1799407324257},"text":"","description":"Instructions updated: core/environment"}');
INSERT INTO "session_message" VALUES('msg_2f508cb4a001DNH4NazCpkqd0Z','ses_d0af7cef2ffe76GWXElC7t9PGd','user',19,1799407324321,1799407324331,'{"time":{"created":1799407324321},"text":"Do the narwhal job","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f508cd470019h1k4KFhySYRAV','ses_d0af7cef2ffe76GWXElC7t9PGd','assistant',20,1799407324693,1799407325619,'{"time":{"created":1799407324693,"streamed":1799407325254,"completed":1799407325567},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0002_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"echo narwhal"},"content":[{"type":"text","text":"narwhal\n"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799407325079,"ran":1799407325186,"completed":1799407325527}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f508d28f001HCzUDe1eSFLGlB','ses_d0af7cef2ffe76GWXElC7t9PGd','assistant',27,1799407325958,1799407326565,'{"time":{"created":1799407325958,"streamed":1799407326474,"completed":1799407326539},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":603,"output":23,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f508d5bb001ldUg6Vx34Ui71v','ses_d0af7cef2ffe76GWXElC7t9PGd','idle',32,1799407326651,1799407326669,'{"time":{"created":1799407326651},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f509483c002U9zAwiG6zY93Kj','ses_d0af7cef2ffe76GWXElC7t9PGd','location-switched',36,1799407355964,1799407355984,'{"time":{"created":1799407355964},"location":{"directory":"/SCRATCH/home/shop"},"projectID":"9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d","subpath":"","previous":{"location":{"directory":"/SCRATCH/home/payroll"},"projectID":"d9cdc90f484a010ad32cdbe52d8b01ef6b0cea4c","subpath":""}}');
INSERT INTO "session_message" VALUES('msg_2f5094896001xRIRj4WXvQvdSq','ses_d0af7cef2ffe76GWXElC7t9PGd','idle',37,1799407356054,1799407356056,'{"time":{"created":1799407356054},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f5094a7b0010Ifc4thqytCUBC','ses_d0af7cef2ffe76GWXElC7t9PGd','system',40,1799407356539,1799407356557,'{"metadata":{"notice":"instructions","instructionSources":["core/environment"]},"time":{"created":1799407356539},"text":"","description":"Instructions updated: core/environment"}');
INSERT INTO "session_message" VALUES('msg_2f50948ff0015LGhof6F8l9ofO','ses_d0af7cef2ffe76GWXElC7t9PGd','user',41,1799407356593,1799407356606,'{"time":{"created":1799407356593},"text":"Go on","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f5094b67001PmNcxlQIiMFsdk','ses_d0af7cef2ffe76GWXElC7t9PGd','assistant',42,1799407356933,1799407357421,'{"time":{"created":1799407356933,"streamed":1799407357372,"completed":1799407357419},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":604,"output":24,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f5094e5a001AidSZzGAaGEgf9','ses_d0af7cef2ffe76GWXElC7t9PGd','idle',47,1799407357530,1799407357531,'{"time":{"created":1799407357530},"outcome":"succeeded"}');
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
INSERT INTO "session_v2" VALUES('ses_d0af7cef2ffe76GWXElC7t9PGd','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,NULL,NULL,'witty-tiger','/SCRATCH/home/shop','','A title','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,2410,90,0,1600,0,NULL,NULL,NULL,NULL,1799407284898,1799407357419,1799407356229,1799407357530,NULL,'succeeded',NULL,NULL,NULL,0);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_v2_project_idx` ON `session_v2` (`project_id`);
CREATE INDEX `session_v2_workspace_idx` ON `session_v2` (`workspace_id`);
CREATE INDEX `session_v2_parent_idx` ON `session_v2` (`parent_id`);
CREATE INDEX `session_v2_time_suspended_idx` ON `session_v2` (`time_suspended`) WHERE "session_v2"."time_suspended" is not null;
COMMIT;
