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
INSERT INTO "message" VALUES('msg_2f52f86c1001bLTGrg3QFblfdF','ses_d0ad07c82ffe4YhxGO5pIT34TN',1799409862337,1799409862502,'{"role":"user","time":{"created":1799409862337},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f52fcad0001R666SHKiMHKoRv','ses_d0ad07c82ffe4YhxGO5pIT34TN',1799409879760,1799409893229,'{"parentID":"msg_2f52f86c1001bLTGrg3QFblfdF","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409879760,"completed":1799409893202},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f52fff70001o1rVIrCo8Is3Q7','ses_d0ad07c82ffe4YhxGO5pIT34TN',1799409893232,1799409893978,'{"parentID":"msg_2f52f86c1001bLTGrg3QFblfdF","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409893232,"completed":1799409893972},"finish":"stop"}');
INSERT INTO "message" VALUES('msg_2f53028a30013KSLTx8mPGxdKJ','ses_d0acfd799ffekzWG5Utl28H5vb',1799409862337,1799409903794,'{"role":"user","time":{"created":1799409862337},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f53028c1001Vi4xRMerBPmXB1','ses_d0acfd799ffekzWG5Utl28H5vb',1799409879760,1799409903814,'{"parentID":"msg_2f53028a30013KSLTx8mPGxdKJ","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409879760,"completed":1799409893202},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f53028f0001PYHM1D21T7G7cy','ses_d0acfd799ffekzWG5Utl28H5vb',1799409893232,1799409903866,'{"parentID":"msg_2f53028a30013KSLTx8mPGxdKJ","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409893232,"completed":1799409893972},"finish":"stop"}');
INSERT INTO "message" VALUES('msg_2f53029910012yHtaZlYSzwdsI','ses_d0acfd799ffekzWG5Utl28H5vb',1799409904017,1799409904034,'{"role":"user","time":{"created":1799409904017},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f5303f0b001jAVS5lv5XqHoWq','ses_d0acfd799ffekzWG5Utl28H5vb',1799409909515,1799409912991,'{"parentID":"msg_2f53029910012yHtaZlYSzwdsI","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409909515,"completed":1799409912968},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f52f874b001R5KyvNvwRv3iJ9','msg_2f52f86c1001bLTGrg3QFblfdF','ses_d0ad07c82ffe4YhxGO5pIT34TN',1799409862503,1799409862521,'{"type":"text","text":"Do the first job"}');
INSERT INTO "part" VALUES('prt_2f52ff91c001RW2jCJZEjLwAZp','msg_2f52fcad0001R666SHKiMHKoRv','ses_d0ad07c82ffe4YhxGO5pIT34TN',1799409891612,1799409891666,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f52ff978001Wkynq5rEV9IZ6H','msg_2f52fcad0001R666SHKiMHKoRv','ses_d0ad07c82ffe4YhxGO5pIT34TN',1799409891704,1799409892978,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"echo first"},"output":"first\n","metadata":{"output":"first\n","exit":0,"truncated":false},"title":"echo first","time":{"start":1799409891890,"end":1799409892944}}}');
INSERT INTO "part" VALUES('prt_2f52ffed1001DFJBcusjZntY1q','msg_2f52fcad0001R666SHKiMHKoRv','ses_d0ad07c82ffe4YhxGO5pIT34TN',1799409893074,1799409893098,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f5300163001h75NNg4NFLyOy0','msg_2f52fff70001o1rVIrCo8Is3Q7','ses_d0ad07c82ffe4YhxGO5pIT34TN',1799409893731,1799409893733,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f53001a5001DCbEioHrcV7Whw','msg_2f52fff70001o1rVIrCo8Is3Q7','ses_d0ad07c82ffe4YhxGO5pIT34TN',1799409893798,1799409893862,'{"type":"text","text":"Model text okapi.","time":{"start":1799409893798,"end":1799409893836}}');
INSERT INTO "part" VALUES('prt_2f53001f7001E66KIcCcBaR3aG','msg_2f52fff70001o1rVIrCo8Is3Q7','ses_d0ad07c82ffe4YhxGO5pIT34TN',1799409893879,1799409893880,'{"reason":"stop","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f53028b4001MDaUxMtSAQaXF9','msg_2f53028a30013KSLTx8mPGxdKJ','ses_d0acfd799ffekzWG5Utl28H5vb',1799409903796,1799409903802,'{"type":"text","text":"Do the first job"}');
INSERT INTO "part" VALUES('prt_2f53028c7001elTgCnqQLpeuJb','msg_2f53028c1001Vi4xRMerBPmXB1','ses_d0acfd799ffekzWG5Utl28H5vb',1799409903815,1799409903826,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f53028d3001nXI5XnrGjjkp2o','msg_2f53028c1001Vi4xRMerBPmXB1','ses_d0acfd799ffekzWG5Utl28H5vb',1799409903827,1799409903828,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"echo first"},"output":"first\n","metadata":{"output":"first\n","exit":0,"truncated":false},"title":"echo first","time":{"start":1799409891890,"end":1799409892944}}}');
INSERT INTO "part" VALUES('prt_2f53028e1001NuRIGVyOxvk8W9','msg_2f53028c1001Vi4xRMerBPmXB1','ses_d0acfd799ffekzWG5Utl28H5vb',1799409903842,1799409903843,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f53028fe001udd6qgJkEV5j99','msg_2f53028f0001PYHM1D21T7G7cy','ses_d0acfd799ffekzWG5Utl28H5vb',1799409903870,1799409903878,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5302908001WA2dNYhVDKbpi8','msg_2f53028f0001PYHM1D21T7G7cy','ses_d0acfd799ffekzWG5Utl28H5vb',1799409903880,1799409903890,'{"type":"text","text":"Model text okapi.","time":{"start":1799409893798,"end":1799409893836}}');
INSERT INTO "part" VALUES('prt_2f53029130013lUKLgBQQcDb8W','msg_2f53028f0001PYHM1D21T7G7cy','ses_d0acfd799ffekzWG5Utl28H5vb',1799409903891,1799409903892,'{"reason":"stop","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f530299f001Fo64KLuW4Z9Hm0','msg_2f53029910012yHtaZlYSzwdsI','ses_d0acfd799ffekzWG5Utl28H5vb',1799409904037,1799409904038,'{"type":"text","text":"Go on"}');
INSERT INTO "part" VALUES('prt_2f5304bf5001tuFTeXLgAUAWd1','msg_2f5303f0b001jAVS5lv5XqHoWq','ses_d0acfd799ffekzWG5Utl28H5vb',1799409912822,1799409912832,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5304c050011doZb4r4ujN4gp','msg_2f5303f0b001jAVS5lv5XqHoWq','ses_d0acfd799ffekzWG5Utl28H5vb',1799409912837,1799409912883,'{"type":"text","text":"Model text okapi.","time":{"start":1799409912837,"end":1799409912870}}');
INSERT INTO "part" VALUES('prt_2f5304c4e001kFv6LoryPQVLXa','msg_2f5303f0b001jAVS5lv5XqHoWq','ses_d0acfd799ffekzWG5Utl28H5vb',1799409912910,1799409912918,'{"reason":"stop","type":"step-finish","tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0ad07c82ffe4YhxGO5pIT34TN','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'hidden-eagle','/SCRATCH/home/shop','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,1203,43,0,800,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799409861520,1799409894091,NULL,NULL);
INSERT INTO "session" VALUES('ses_d0acfd799ffekzWG5Utl28H5vb','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'stellar-eagle','/SCRATCH/home/shop','','A title (fork #1)','1.19.6',NULL,0,0,0,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799409903718,1799409913033,NULL,NULL);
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
