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
INSERT INTO "message" VALUES('msg_2f52f82550011rzzUEIb6nBmQ8','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409861205,1799409861426,'{"role":"user","time":{"created":1799409861205},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f52fc6a7001eo3TUv4knQWvCI','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409878696,1799409893101,'{"parentID":"msg_2f52f82550011rzzUEIb6nBmQ8","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409878696,"completed":1799409893036},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f52ffef00016GbtTil3eNU2p1','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409893104,1799409893872,'{"parentID":"msg_2f52f82550011rzzUEIb6nBmQ8","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409893104,"completed":1799409893871},"finish":"stop"}');
INSERT INTO "message" VALUES('msg_2f53026cf001A4Go8jtf38Noha','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409903311,1799409903366,'{"role":"user","time":{"created":1799409903311},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f5303ce2001QtMj5i343169Bb','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409908963,1799409912731,'{"parentID":"msg_2f53026cf001A4Go8jtf38Noha","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409908963,"completed":1799409912729},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f52f82d9001g8gMToOeedjtpc','msg_2f52f82550011rzzUEIb6nBmQ8','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409861459,1799409861507,'{"type":"text","text":"Do the first job"}');
INSERT INTO "part" VALUES('prt_2f52ff8a1001Qw2raBXgNwALPB','msg_2f52fc6a7001eo3TUv4knQWvCI','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409891489,1799409891528,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f52ff8dd001HOiL1Yg2Ps82bC','msg_2f52fc6a7001eo3TUv4knQWvCI','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409891550,1799409892857,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"echo first"},"output":"first\n","metadata":{"output":"first\n","exit":0,"truncated":false},"title":"echo first","time":{"start":1799409891702,"end":1799409892842}}}');
INSERT INTO "part" VALUES('prt_2f52ffe59001oyDeXwxkyaJ72n','msg_2f52fc6a7001eo3TUv4knQWvCI','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409892953,1799409892954,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f53000fa001996XRuaeAdR39f','msg_2f52ffef00016GbtTil3eNU2p1','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409893626,1799409893627,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f530012c001BlQKGWzWqfMR3P','msg_2f52ffef00016GbtTil3eNU2p1','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409893676,1799409893770,'{"type":"text","text":"Model text okapi.","time":{"start":1799409893676,"end":1799409893749}}');
INSERT INTO "part" VALUES('prt_2f530018c001x6pr0ORewO1t3h','msg_2f52ffef00016GbtTil3eNU2p1','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409893772,1799409893796,'{"reason":"stop","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f53026d9001rxl9uz6OegRFqk','msg_2f53026cf001A4Go8jtf38Noha','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409903375,1799409903389,'{"type":"text","text":"Go on"}');
INSERT INTO "part" VALUES('prt_2f5304b2b001zb0YyjqJJsK0NI','msg_2f5303ce2001QtMj5i343169Bb','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409912619,1799409912620,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5304b3b001yUEUGAFfRS3zxK','msg_2f5303ce2001QtMj5i343169Bb','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409912635,1799409912656,'{"type":"text","text":"Model text okapi.","time":{"start":1799409912635,"end":1799409912655}}');
INSERT INTO "part" VALUES('prt_2f5304b680018bD5PvKVz13eqA','msg_2f5303ce2001QtMj5i343169Bb','ses_d0ad081d1ffeS9hCjo7XZUylJ0',1799409912680,1799409912698,'{"reason":"stop","type":"step-finish","tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0ad081d1ffeS9hCjo7XZUylJ0','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'nimble-panda','/SCRATCH/home/shop','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799409860143,1799409912788,NULL,NULL);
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
