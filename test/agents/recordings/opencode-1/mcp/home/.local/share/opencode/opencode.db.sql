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
INSERT INTO "message" VALUES('msg_2f50dd6a30018hcGfIP49V378Q','ses_d0af2300fffezVL937z1XdIGgo',1799407654563,1799407654926,'{"role":"user","time":{"created":1799407654563},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f50e25c3001FG7M5oDQBXrBfh','ses_d0af2300fffezVL937z1XdIGgo',1799407674819,1799407688015,'{"parentID":"msg_2f50dd6a30018hcGfIP49V378Q","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799407674819,"completed":1799407688014},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f50e5964001bUgRAJbw1dw3Jo','ses_d0af2300fffezVL937z1XdIGgo',1799407688036,1799407688718,'{"parentID":"msg_2f50dd6a30018hcGfIP49V378Q","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799407688036,"completed":1799407688696},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f50e5c11001RLFkbOHzrS2s6U','ses_d0af2300fffezVL937z1XdIGgo',1799407688721,1799407689218,'{"parentID":"msg_2f50dd6a30018hcGfIP49V378Q","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799407688721,"completed":1799407689208},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f50dd7c50019oa1eJg3QBS6gt','msg_2f50dd6a30018hcGfIP49V378Q','ses_d0af2300fffezVL937z1XdIGgo',1799407654990,1799407655170,'{"type":"text","text":"Check the stock"}');
INSERT INTO "part" VALUES('prt_2f50e5745001SvyIB9iyMzpoXe','msg_2f50e25c3001FG7M5oDQBXrBfh','ses_d0af2300fffezVL937z1XdIGgo',1799407687493,1799407687525,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f50e5767001Ibc2iSA5QlXo9w','msg_2f50e25c3001FG7M5oDQBXrBfh','ses_d0af2300fffezVL937z1XdIGgo',1799407687528,1799407687760,'{"type":"tool","tool":"stock_lookup","callID":"call_0001_0","state":{"status":"completed","input":{"sku":"A1"},"output":"Tool output okapi.","metadata":{"truncated":false},"title":"","time":{"start":1799407687704,"end":1799407687759}}}');
INSERT INTO "part" VALUES('prt_2f50e58d4001nLmo4LVGS7luiU','msg_2f50e25c3001FG7M5oDQBXrBfh','ses_d0af2300fffezVL937z1XdIGgo',1799407687893,1799407687932,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f50e5b69001nFRqeWHTXGNf6z','msg_2f50e5964001bUgRAJbw1dw3Jo','ses_d0af2300fffezVL937z1XdIGgo',1799407688553,1799407688555,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f50e5b6c0010yijSE7qK0DEpt','msg_2f50e5964001bUgRAJbw1dw3Jo','ses_d0af2300fffezVL937z1XdIGgo',1799407688556,1799407688640,'{"type":"tool","tool":"stock_reserve","callID":"call_0002_0","state":{"status":"error","input":{"sku":"A1"},"error":"Tool output okapi.","time":{"start":1799407688603,"end":1799407688639}}}');
INSERT INTO "part" VALUES('prt_2f50e5bd30017oI3j6TYsM3k1i','msg_2f50e5964001bUgRAJbw1dw3Jo','ses_d0af2300fffezVL937z1XdIGgo',1799407688659,1799407688660,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f50e5d00001EAwavCpda35LS0','msg_2f50e5c11001RLFkbOHzrS2s6U','ses_d0af2300fffezVL937z1XdIGgo',1799407688960,1799407688997,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f50e5d42001pcOBAnFnzotPxy','msg_2f50e5c11001RLFkbOHzrS2s6U','ses_d0af2300fffezVL937z1XdIGgo',1799407689027,1799407689098,'{"type":"text","text":"Model text okapi.","time":{"start":1799407689026,"end":1799407689081}}');
INSERT INTO "part" VALUES('prt_2f50e5dbe001d9jdYIYO1oM6xt','msg_2f50e5c11001RLFkbOHzrS2s6U','ses_d0af2300fffezVL937z1XdIGgo',1799407689150,1799407689151,'{"reason":"stop","type":"step-finish","tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0af2300fffezVL937z1XdIGgo','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'silent-cactus','/SCRATCH/home/shop','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799407652848,1799407689316,NULL,NULL);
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
