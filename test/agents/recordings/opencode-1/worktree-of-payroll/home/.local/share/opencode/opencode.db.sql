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
INSERT INTO "message" VALUES('msg_2f5264e6d001IOYw8mJMguuFaO','ses_d0ad9bf4fffec0v8SP5KAjavcr',1799409258093,1799409258862,'{"role":"user","time":{"created":1799409258093},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f526f5680010mcf5zFKF51yFm','ses_d0ad9bf4fffec0v8SP5KAjavcr',1799409300840,1799409328082,'{"parentID":"msg_2f5264e6d001IOYw8mJMguuFaO","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/side","root":"/SCRATCH/home/side"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409300840,"completed":1799409328032},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f5276048001f3NPHSVhSxR56q','ses_d0ad9bf4fffec0v8SP5KAjavcr',1799409328200,1799409329618,'{"parentID":"msg_2f5264e6d001IOYw8mJMguuFaO","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/side","root":"/SCRATCH/home/side"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409328200,"completed":1799409329573},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f52650c6001F6Alt0UnzkTfWi','msg_2f5264e6d001IOYw8mJMguuFaO','ses_d0ad9bf4fffec0v8SP5KAjavcr',1799409258863,1799409258968,'{"type":"text","text":"Do the narwhal job"}');
INSERT INTO "part" VALUES('prt_2f52753d2001E0cm7XVlHk15kr','msg_2f526f5680010mcf5zFKF51yFm','ses_d0ad9bf4fffec0v8SP5KAjavcr',1799409325011,1799409325075,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5275461001JxV5wS8ZQT7AUE','msg_2f526f5680010mcf5zFKF51yFm','ses_d0ad9bf4fffec0v8SP5KAjavcr',1799409325185,1799409327696,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"echo narwhal"},"output":"narwhal\n","metadata":{"output":"narwhal\n","exit":0,"truncated":false},"title":"echo narwhal","time":{"start":1799409325504,"end":1799409327651}}}');
INSERT INTO "part" VALUES('prt_2f5275ec4001To7mkaPtQZF6G2','msg_2f526f5680010mcf5zFKF51yFm','ses_d0ad9bf4fffec0v8SP5KAjavcr',1799409327812,1799409327846,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f52763b40014cq0U3SbyxDIwh','msg_2f5276048001f3NPHSVhSxR56q','ses_d0ad9bf4fffec0v8SP5KAjavcr',1799409329076,1799409329134,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f52763f0001kiXVOmxPUyXovj','msg_2f5276048001f3NPHSVhSxR56q','ses_d0ad9bf4fffec0v8SP5KAjavcr',1799409329137,1799409329335,'{"type":"text","text":"Model text okapi.","time":{"start":1799409329136,"end":1799409329308}}');
INSERT INTO "part" VALUES('prt_2f52764f2001FsQ2LMsj5kpHRQ','msg_2f5276048001f3NPHSVhSxR56q','ses_d0ad9bf4fffec0v8SP5KAjavcr',1799409329394,1799409329396,'{"reason":"stop","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0ad9bf4fffec0v8SP5KAjavcr','d9cdc90f484a010ad32cdbe52d8b01ef6b0cea4c',NULL,NULL,'glowing-forest','/SCRATCH/home/side','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,1203,43,0,800,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799409254625,1799409329762,NULL,NULL);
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
