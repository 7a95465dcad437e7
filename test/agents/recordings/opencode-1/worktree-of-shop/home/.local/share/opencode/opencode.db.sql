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
INSERT INTO "message" VALUES('msg_2f52f869a001HmIB9xCuwnTDtj','ses_d0ad07d27ffe1HXNwPQuL0uOxV',1799409862298,1799409862463,'{"role":"user","time":{"created":1799409862298},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f52fcca4001GEaXAsRHzoJN5T','ses_d0ad07d27ffe1HXNwPQuL0uOxV',1799409880228,1799409892045,'{"parentID":"msg_2f52f869a001HmIB9xCuwnTDtj","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/side","root":"/SCRATCH/home/side"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409880228,"completed":1799409892022},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f52f86f3001D1O3Et5Sh4CEpf','msg_2f52f869a001HmIB9xCuwnTDtj','ses_d0ad07d27ffe1HXNwPQuL0uOxV',1799409862491,1799409862535,'{"type":"text","text":"Say hello"}');
INSERT INTO "part" VALUES('prt_2f52ff962001GKvz25kHHe9NJO','msg_2f52fcca4001GEaXAsRHzoJN5T','ses_d0ad07d27ffe1HXNwPQuL0uOxV',1799409891682,1799409891714,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f52ff9a2001TKemKgM80hjELv','msg_2f52fcca4001GEaXAsRHzoJN5T','ses_d0ad07d27ffe1HXNwPQuL0uOxV',1799409891746,1799409891807,'{"type":"text","text":"Model text okapi.","time":{"start":1799409891746,"end":1799409891794}}');
INSERT INTO "part" VALUES('prt_2f52ffa20001uoMg4xWXLjgFZU','msg_2f52fcca4001GEaXAsRHzoJN5T','ses_d0ad07d27ffe1HXNwPQuL0uOxV',1799409891872,1799409891930,'{"reason":"stop","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0ad07d27ffe1HXNwPQuL0uOxV','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'witty-wizard','/SCRATCH/home/side','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,601,21,0,400,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799409861336,1799409892169,NULL,NULL);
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
