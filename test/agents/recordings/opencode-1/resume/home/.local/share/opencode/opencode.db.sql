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
INSERT INTO "message" VALUES('msg_2f52cbd64001Dq7CwQLk0NHvQV','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409679716,1799409680003,'{"role":"user","time":{"created":1799409679716},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f52d19bf001TtcI7XmgFpbQkl','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409703359,1799409728883,'{"parentID":"msg_2f52cbd64001Dq7CwQLk0NHvQV","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409703359,"completed":1799409728881},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f52d7db80016kFDTdlfkNuJSB','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409728952,1799409730630,'{"parentID":"msg_2f52cbd64001Dq7CwQLk0NHvQV","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409728952,"completed":1799409730576},"finish":"stop"}');
INSERT INTO "message" VALUES('msg_2f52da671001yDPOGsLyQrRwlo','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409739377,1799409739409,'{"role":"user","time":{"created":1799409739377},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f52db94b001JtIip9rJt0mZy9','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409744203,1799409746821,'{"parentID":"msg_2f52da671001yDPOGsLyQrRwlo","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409744203,"completed":1799409746815},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f52cbe1f0012Fo5KyO1D1ov5m','msg_2f52cbd64001Dq7CwQLk0NHvQV','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409680060,1799409680075,'{"type":"text","text":"Do the first job"}');
INSERT INTO "part" VALUES('prt_2f52d7254001FCpJiVdy7g9vsy','msg_2f52d19bf001TtcI7XmgFpbQkl','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409726036,1799409726101,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f52d7298001HMlJcw5bj96LPU','msg_2f52d19bf001TtcI7XmgFpbQkl','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409726105,1799409728479,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"echo first"},"output":"first\n","metadata":{"output":"first\n","exit":0,"truncated":false},"title":"echo first","time":{"start":1799409726390,"end":1799409728404}}}');
INSERT INTO "part" VALUES('prt_2f52d7c60001F2mt3eZfv2vsfu','msg_2f52d19bf001TtcI7XmgFpbQkl','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409728608,1799409728710,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f52d8219001wmIPVZAEJtBkpd','msg_2f52d7db80016kFDTdlfkNuJSB','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409730074,1799409730120,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f52d8269001bYoP4NQ6jpYsvD','msg_2f52d7db80016kFDTdlfkNuJSB','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409730153,1799409730393,'{"type":"text","text":"Model text okapi.","time":{"start":1799409730153,"end":1799409730328}}');
INSERT INTO "part" VALUES('prt_2f52d835b001SKT9bJUJLFdBr6','msg_2f52d7db80016kFDTdlfkNuJSB','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409730472,1799409730473,'{"reason":"stop","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f52da674001ykiv9bll4XTaI4','msg_2f52da671001yDPOGsLyQrRwlo','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409739417,1799409739421,'{"type":"text","text":"Go on"}');
INSERT INTO "part" VALUES('prt_2f52dc32c001XKypHW9uHyAZej','msg_2f52db94b001JtIip9rJt0mZy9','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409746732,1799409746738,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f52dc334001kiDjahHTlwscx8','msg_2f52db94b001JtIip9rJt0mZy9','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409746741,1799409746775,'{"type":"text","text":"Model text okapi.","time":{"start":1799409746740,"end":1799409746764}}');
INSERT INTO "part" VALUES('prt_2f52dc36d001d4fkkxQ2fAGqDV','msg_2f52db94b001JtIip9rJt0mZy9','ses_d0ad348b8ffeeKhv99b6FD0tLZ',1799409746797,1799409746799,'{"reason":"stop","type":"step-finish","tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0ad348b8ffeeKhv99b6FD0tLZ','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'crisp-wolf','/SCRATCH/home/shop','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799409678152,1799409744330,NULL,NULL);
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
