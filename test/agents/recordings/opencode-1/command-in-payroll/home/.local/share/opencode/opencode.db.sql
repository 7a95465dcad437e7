PRAGMA journal_mode = wal;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE `message` (
          `id` text PRIMARY KEY,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_message_session_id_session_id_fk` FOREIGN KEY (`session_id`) REFERENCES `session`(`id`) ON DELETE CASCADE
        );
INSERT INTO "message" VALUES('msg_2f5283a86001FAMkQ2KvPXCJS9','ses_d0ad7cb39ffe0IOhz3ZASViREC',1799409384070,1799409384384,'{"role":"user","time":{"created":1799409384070},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f5289dd7001EcM10noMKfxasA','ses_d0ad7cb39ffe0IOhz3ZASViREC',1799409409495,1799409425106,'{"parentID":"msg_2f5283a86001FAMkQ2KvPXCJS9","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409409495,"completed":1799409425086},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f528daf3001jqUSlcq9RDykrC','ses_d0ad7cb39ffe0IOhz3ZASViREC',1799409425139,1799409425951,'{"parentID":"msg_2f5283a86001FAMkQ2KvPXCJS9","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409425139,"completed":1799409425944},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f528de44001AcWpOpwGLDH7t7','ses_d0ad7cb39ffe0IOhz3ZASViREC',1799409426001,1799409426320,'{"parentID":"msg_2f5283a86001FAMkQ2KvPXCJS9","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409426001,"completed":1799409426319},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f5283b62001aYMpDJ6IJrCVtI','msg_2f5283a86001FAMkQ2KvPXCJS9','ses_d0ad7cb39ffe0IOhz3ZASViREC',1799409384430,1799409384471,'{"type":"text","text":"Look next door"}');
INSERT INTO "part" VALUES('prt_2f528d63d001pAbt2CiLtmUqXX','msg_2f5289dd7001EcM10noMKfxasA','ses_d0ad7cb39ffe0IOhz3ZASViREC',1799409423933,1799409423935,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f528d657001ZupWNmoibsv9Ch','msg_2f5289dd7001EcM10noMKfxasA','ses_d0ad7cb39ffe0IOhz3ZASViREC',1799409423960,1799409424934,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"echo narwhal","workdir":"../payroll"},"output":"narwhal\n","metadata":{"output":"narwhal\n","exit":0,"truncated":false},"title":"echo narwhal","time":{"start":1799409424098,"end":1799409424918}}}');
INSERT INTO "part" VALUES('prt_2f528da5e001ir8Ozl39wQ9u4p','msg_2f5289dd7001EcM10noMKfxasA','ses_d0ad7cb39ffe0IOhz3ZASViREC',1799409424990,1799409424992,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f528dca4001X405Itsdsr5eCJ','msg_2f528daf3001jqUSlcq9RDykrC','ses_d0ad7cb39ffe0IOhz3ZASViREC',1799409425572,1799409425605,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f528dcd5001ggTMcXOoIwTZhS','msg_2f528daf3001jqUSlcq9RDykrC','ses_d0ad7cb39ffe0IOhz3ZASViREC',1799409425621,1799409425867,'{"type":"tool","tool":"bash","callID":"call_0002_0","state":{"status":"completed","input":{"command":"echo back"},"output":"back\n","metadata":{"output":"back\n","exit":0,"truncated":false},"title":"echo back","time":{"start":1799409425702,"end":1799409425866}}}');
INSERT INTO "part" VALUES('prt_2f528ddcd001MKrim4phpBXJMw','msg_2f528daf3001jqUSlcq9RDykrC','ses_d0ad7cb39ffe0IOhz3ZASViREC',1799409425891,1799409425909,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f528deff001wveGB6a1a6iIqj','msg_2f528de44001AcWpOpwGLDH7t7','ses_d0ad7cb39ffe0IOhz3ZASViREC',1799409426175,1799409426176,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f528df21001mwHwV0Sq5Q3Df3','msg_2f528de44001AcWpOpwGLDH7t7','ses_d0ad7cb39ffe0IOhz3ZASViREC',1799409426222,1799409426252,'{"type":"text","text":"Model text okapi.","time":{"start":1799409426209,"end":1799409426251}}');
INSERT INTO "part" VALUES('prt_2f528df66001EH3z53D8EYy7wR','msg_2f528de44001AcWpOpwGLDH7t7','ses_d0ad7cb39ffe0IOhz3ZASViREC',1799409426278,1799409426280,'{"reason":"stop","type":"step-finish","tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
CREATE TABLE `session` (
          `id` text PRIMARY KEY,
          `project_id` text NOT NULL,
          `workspace_id` text,
          `parent_id` text,
          `slug` text NOT NULL,
          `directory` text NOT NULL,
          `path` text,
          `title` text NOT NULL,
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
          `time_compacting` integer,
          `time_archived` integer,
          CONSTRAINT `fk_session_project_id_project_id_fk` FOREIGN KEY (`project_id`) REFERENCES `project`(`id`) ON DELETE CASCADE
        );
INSERT INTO "session" VALUES('ses_d0ad7cb39ffe0IOhz3ZASViREC','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'kind-star','/SCRATCH/home/shop','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799409382598,1799409426435,NULL,NULL);
CREATE TABLE `session_message` (
          `id` text PRIMARY KEY,
          `session_id` text NOT NULL,
          `type` text NOT NULL,
          `seq` integer NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_session_message_session_id_session_id_fk` FOREIGN KEY (`session_id`) REFERENCES `session`(`id`) ON DELETE CASCADE
        );
CREATE INDEX `message_session_time_created_id_idx` ON `message` (`session_id`,`time_created`,`id`);
CREATE INDEX `part_message_id_id_idx` ON `part` (`message_id`,`id`);
CREATE INDEX `part_session_idx` ON `part` (`session_id`);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_project_idx` ON `session` (`project_id`);
CREATE INDEX `session_workspace_idx` ON `session` (`workspace_id`);
CREATE INDEX `session_parent_idx` ON `session` (`parent_id`);
COMMIT;
