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
INSERT INTO "message" VALUES('msg_2f52849fc001uplgVys2cybGy4','ses_d0ad7bc21ffe6nfahMHLP2xP15',1799409388029,1799409413409,'{"role":"user","time":{"created":1799409388029},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f528afe60017prcdkT0wU6FNl','ses_d0ad7bc21ffe6nfahMHLP2xP15',1799409414118,1799409427622,'{"parentID":"msg_2f52849fc001uplgVys2cybGy4","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409414118,"completed":1799409427613},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f528ace2001iSMpIvmPEq7BUk','msg_2f52849fc001uplgVys2cybGy4','ses_d0ad7bc21ffe6nfahMHLP2xP15',1799409413411,1799409413459,'{"type":"text","text":"Read my notes"}');
INSERT INTO "part" VALUES('prt_2f528ace2002HilSNoGG1KBiNa','msg_2f52849fc001uplgVys2cybGy4','ses_d0ad7bc21ffe6nfahMHLP2xP15',1799409413460,1799409413485,'{"type":"text","synthetic":true,"text":"Called the Read tool with the following input: {\"filePath\":\"/SCRATCH/home/shop/notes.txt\"}"}');
INSERT INTO "part" VALUES('prt_2f528ace2003l6LMtt77vJ63fG','msg_2f52849fc001uplgVys2cybGy4','ses_d0ad7bc21ffe6nfahMHLP2xP15',1799409413486,1799409413488,'{"type":"text","synthetic":true,"text":"<path>/SCRATCH/home/shop/notes.txt</path>\n<type>file</type>\n<content>\n1: File body okapi.\n\n(End of file - total 1 lines)\n</content>"}');
INSERT INTO "part" VALUES('prt_2f528ace2004yrJsNrzjl0x42V','msg_2f52849fc001uplgVys2cybGy4','ses_d0ad7bc21ffe6nfahMHLP2xP15',1799409413489,1799409413540,'{"type":"file","mime":"text/plain","url":"file:///SCRATCH/home/shop/notes.txt"}');
INSERT INTO "part" VALUES('prt_2f528e354001xckhUe0CN8yMCf','msg_2f528afe60017prcdkT0wU6FNl','ses_d0ad7bc21ffe6nfahMHLP2xP15',1799409427284,1799409427322,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f528e38e001gNO4QMePc6oCgt','msg_2f528afe60017prcdkT0wU6FNl','ses_d0ad7bc21ffe6nfahMHLP2xP15',1799409427342,1799409427377,'{"type":"text","text":"Model text okapi.","time":{"start":1799409427342,"end":1799409427360}}');
INSERT INTO "part" VALUES('prt_2f528e3df001NHdHBylgIumlB2','msg_2f528afe60017prcdkT0wU6FNl','ses_d0ad7bc21ffe6nfahMHLP2xP15',1799409427423,1799409427432,'{"reason":"stop","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0ad7bc21ffe6nfahMHLP2xP15','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'tidy-forest','/SCRATCH/home/shop','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,601,21,0,400,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799409386462,1799409427768,NULL,NULL);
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
