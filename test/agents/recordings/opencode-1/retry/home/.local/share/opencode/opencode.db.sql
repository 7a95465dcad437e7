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
INSERT INTO "message" VALUES('msg_2f5134a86001Wr0HJljGjL5YzB','ses_d0aecb9b5ffeC3NuaXl0mmv8Zq',1799408011910,1799408012185,'{"role":"user","time":{"created":1799408011910},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f513b8de0012xtknLa7FWrMyf','ses_d0aecb9b5ffeC3NuaXl0mmv8Zq',1799408040158,1799408063021,'{"parentID":"msg_2f5134a86001Wr0HJljGjL5YzB","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799408040158,"completed":1799408062976},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f5134af8001fXJmGPb76bDl7E','msg_2f5134a86001Wr0HJljGjL5YzB','ses_d0aecb9b5ffeC3NuaXl0mmv8Zq',1799408012202,1799408012235,'{"type":"text","text":"Say hello"}');
INSERT INTO "part" VALUES('prt_2f5140f52001kmlyPgglspmleL','msg_2f513b8de0012xtknLa7FWrMyf','ses_d0aecb9b5ffeC3NuaXl0mmv8Zq',1799408062290,1799408062292,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5140fd5001o70tyfKIUpQQWl','msg_2f513b8de0012xtknLa7FWrMyf','ses_d0aecb9b5ffeC3NuaXl0mmv8Zq',1799408062423,1799408062706,'{"type":"text","text":"Model text okapi.","time":{"start":1799408062421,"end":1799408062671}}');
INSERT INTO "part" VALUES('prt_2f514116e001cI0rOF9yMp1k3e','msg_2f513b8de0012xtknLa7FWrMyf','ses_d0aecb9b5ffeC3NuaXl0mmv8Zq',1799408062830,1799408062870,'{"reason":"stop","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0aecb9b5ffeC3NuaXl0mmv8Zq','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'brave-knight','/SCRATCH/home/shop','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,602,22,0,400,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799408010826,1799408063175,NULL,NULL);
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
