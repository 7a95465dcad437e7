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
INSERT INTO "session_message" VALUES('msg_2f4ffb91f001dyot7deWrkErLw','ses_d0b0092dfffe0bIOSHCmDP22s6','user',4,1799406739201,1799406739215,'{"time":{"created":1799406739201},"text":"Get some help","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f4ffe0af001vffLbJefuTiOkM','ses_d0b0092dfffe0bIOSHCmDP22s6','assistant',5,1799406739884,1799406742130,'{"time":{"created":1799406739884,"streamed":1799406740944,"completed":1799406742086},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0001_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"echo first"},"content":[{"type":"text","text":"first\n"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799406740554,"ran":1799406740836,"completed":1799406741911}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f4ffec16001GLHrrm3A2SoY6T','ses_d0b0092dfffe0bIOSHCmDP22s6','assistant',12,1799406742794,1799406751478,'{"time":{"created":1799406742794,"streamed":1799406744001,"completed":1799406751446},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0002_0","name":"subagent","executed":false,"state":{"status":"completed","input":{"description":"Count","prompt":"Count the lines, okapi.","agent":"general"},"content":[{"type":"text","text":"<subagent sessionID=\"ses_d0b000c6cffeqaemVZ1lB9CAhR\" state=\"completed\">\nModel text okapi.\n</subagent>"}],"metadata":{"sessionID":"ses_d0b000c6cffeqaemVZ1lB9CAhR","status":"completed","truncated":false}},"time":{"created":1799406743604,"ran":1799406743851,"completed":1799406751385}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f4fff4ce001sBz2rC8lVPbhH3','ses_d0b000c6cffeqaemVZ1lB9CAhR','user',4,1799406745324,1799406745377,'{"time":{"created":1799406745324},"text":"You are a subagent spawned by another session.\nCount the lines, okapi."}');
INSERT INTO "session_message" VALUES('msg_2f4fff7f5001X8536eyPjWQKMs','ses_d0b000c6cffeqaemVZ1lB9CAhR','assistant',5,1799406745830,1799406748588,'{"time":{"created":1799406745830,"streamed":1799406746880,"completed":1799406748576},"agent":"general","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0003_0","name":"read","executed":false,"state":{"status":"completed","input":{"path":"/SCRATCH/home/shop/notes.txt"},"content":[{"type":"text","text":"Read file /SCRATCH/home/shop/notes.txt, lines 1-1\n1: File body okapi."}],"metadata":{"truncated":false}},"time":{"created":1799406746277,"ran":1799406746638,"completed":1799406748406}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":604,"output":24,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50005b1001eP2T0BAWKfdTZR','ses_d0b000c6cffeqaemVZ1lB9CAhR','assistant',12,1799406749286,1799406750964,'{"time":{"created":1799406749286,"streamed":1799406750701,"completed":1799406750917},"agent":"general","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":605,"output":25,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f5000da3001eIqCu5s4Nn1dKY','ses_d0b000c6cffeqaemVZ1lB9CAhR','idle',17,1799406751139,1799406751258,'{"time":{"created":1799406751139},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f5001037001gblClz1Zte0cMf','ses_d0b0092dfffe0bIOSHCmDP22s6','assistant',19,1799406751970,1799406752918,'{"time":{"created":1799406751970,"streamed":1799406752750,"completed":1799406752877},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":603,"output":23,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f5001518001j4IplraU38Idg0','ses_d0b0092dfffe0bIOSHCmDP22s6','idle',24,1799406753048,1799406753112,'{"time":{"created":1799406753048},"outcome":"succeeded"}');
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
INSERT INTO "session_v2" VALUES('ses_d0b0092dfffe0bIOSHCmDP22s6','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,NULL,NULL,'quiet-knight','/SCRATCH/home/shop','','A title','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,NULL,NULL,1799406711243,1799406752877,1799406738526,1799406753048,NULL,'succeeded',NULL,NULL,NULL,0);
INSERT INTO "session_v2" VALUES('ses_d0b000c6cffeqaemVZ1lB9CAhR','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,'ses_d0b0092dfffe0bIOSHCmDP22s6',NULL,NULL,'sunny-squid','/SCRATCH/home/shop','','Count','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,1209,49,0,800,0,NULL,NULL,'general',NULL,1799406744651,1799406750917,1799406744956,1799406751139,NULL,'succeeded',NULL,NULL,NULL,0);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_v2_project_idx` ON `session_v2` (`project_id`);
CREATE INDEX `session_v2_workspace_idx` ON `session_v2` (`workspace_id`);
CREATE INDEX `session_v2_parent_idx` ON `session_v2` (`parent_id`);
CREATE INDEX `session_v2_time_suspended_idx` ON `session_v2` (`time_suspended`) WHERE "session_v2"."time_suspended" is not null;
COMMIT;
