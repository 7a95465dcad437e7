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
INSERT INTO "message" VALUES('msg_2f50f95af001PocG1j12kNIXRL','ses_d0af07757ffecPWPG9Ej5j3zJD',1799407769007,1799407769139,'{"role":"user","time":{"created":1799407769007},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f50fdeab0018OLsYXaZk9VV6V','ses_d0af07757ffecPWPG9Ej5j3zJD',1799407787691,1799407809678,'{"parentID":"msg_2f50f95af001PocG1j12kNIXRL","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799407787691,"completed":1799407809634},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f51027830011xBJMnUdsu3Ne3','ses_d0af07757ffecPWPG9Ej5j3zJD',1799407806339,1799407806396,'{"role":"user","time":{"created":1799407806339},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f51034e0001ud1UI93KmE0Pb2','ses_d0af07757ffecPWPG9Ej5j3zJD',1799407809760,1799407810679,'{"parentID":"msg_2f51027830011xBJMnUdsu3Ne3","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799407809760,"completed":1799407810658},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f50f9604001XlYXIM9qV6hHVc','msg_2f50f95af001PocG1j12kNIXRL','ses_d0af07757ffecPWPG9Ej5j3zJD',1799407769161,1799407769184,'{"type":"text","text":"Start the build"}');
INSERT INTO "part" VALUES('prt_2f5101fd6001aGkcvHPwikuuXZ','msg_2f50fdeab0018OLsYXaZk9VV6V','ses_d0af07757ffecPWPG9Ej5j3zJD',1799407804374,1799407804376,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f510202a0019d6nHAZXigmP1Z','msg_2f50fdeab0018OLsYXaZk9VV6V','ses_d0af07757ffecPWPG9Ej5j3zJD',1799407804458,1799407809311,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"touch started; sleep 3"},"output":"(no output)","metadata":{"output":"(no output)","exit":0,"truncated":false},"title":"touch started; sleep 3","time":{"start":1799407804666,"end":1799407809262}}}');
INSERT INTO "part" VALUES('prt_2f5102784001Z34gPbBZzh2uaI','msg_2f51027830011xBJMnUdsu3Ne3','ses_d0af07757ffecPWPG9Ej5j3zJD',1799407806436,1799407806493,'{"type":"text","text":"And mind the docs"}');
INSERT INTO "part" VALUES('prt_2f51033d1001BxWYJY0U3bdrcC','msg_2f50fdeab0018OLsYXaZk9VV6V','ses_d0af07757ffecPWPG9Ej5j3zJD',1799407809505,1799407809507,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f51036db001GJn33vyW9CE58k','msg_2f51034e0001ud1UI93KmE0Pb2','ses_d0af07757ffecPWPG9Ej5j3zJD',1799407810267,1799407810296,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5103731001VoY8nQGGGwEyzn','msg_2f51034e0001ud1UI93KmE0Pb2','ses_d0af07757ffecPWPG9Ej5j3zJD',1799407810354,1799407810495,'{"type":"text","text":"Model text okapi.","time":{"start":1799407810353,"end":1799407810452}}');
INSERT INTO "part" VALUES('prt_2f51037e2001H2cdOSbNqnmsKc','msg_2f51034e0001ud1UI93KmE0Pb2','ses_d0af07757ffecPWPG9Ej5j3zJD',1799407810530,1799407810532,'{"reason":"stop","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0af07757ffecPWPG9Ej5j3zJD','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'calm-engine','/SCRATCH/home/shop','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,1203,43,0,800,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799407765672,1799407810843,NULL,NULL);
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
