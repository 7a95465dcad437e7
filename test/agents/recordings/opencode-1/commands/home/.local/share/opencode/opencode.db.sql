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
INSERT INTO "message" VALUES('msg_2f50c7bc4001QRpKMmnE37MCi1','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407565764,1799407566328,'{"role":"user","time":{"created":1799407565764},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f50cdeef001zsLrJKwdSoLepF','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407591151,1799407615013,'{"parentID":"msg_2f50c7bc4001QRpKMmnE37MCi1","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799407591151,"completed":1799407614950},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f50d3c60001QtedrFiCg9XxDF','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407615072,1799407619657,'{"parentID":"msg_2f50c7bc4001QRpKMmnE37MCi1","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799407615072,"completed":1799407619556},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f50d4e4c0012zOg3C7A0rfeJU','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407619660,1799407620853,'{"parentID":"msg_2f50c7bc4001QRpKMmnE37MCi1","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799407619660,"completed":1799407620852},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f50c7d25001JGyowTMEQjTlLl','msg_2f50c7bc4001QRpKMmnE37MCi1','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407566414,1799407566513,'{"type":"text","text":"Run the tests,\nand say <b>why</b> they fail"}');
INSERT INTO "part" VALUES('prt_2f50d2fa2001Nv73xt0bYjcURV','msg_2f50cdeef001zsLrJKwdSoLepF','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407611810,1799407611884,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f50d3038001eQjgNMO1V0wr5S','msg_2f50cdeef001zsLrJKwdSoLepF','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407611960,1799407614506,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"cat notes.txt; exit 3"},"output":"File body okapi.\n","metadata":{"output":"File body okapi.\n","exit":3,"truncated":false},"title":"cat notes.txt; exit 3","time":{"start":1799407612243,"end":1799407614476}}}');
INSERT INTO "part" VALUES('prt_2f50d3ad3001mseXYxRnyxyrOD','msg_2f50cdeef001zsLrJKwdSoLepF','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407614675,1799407614718,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f50d3efb001zeFNiQ6Xp152nd','msg_2f50d3c60001QtedrFiCg9XxDF','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407615739,1799407615781,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f50d3f3c001f74zmzhDV3Qtjo','msg_2f50d3c60001QtedrFiCg9XxDF','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407615805,1799407616810,'{"type":"text","text":"Model text okapi.","time":{"start":1799407615804,"end":1799407616770}}');
INSERT INTO "part" VALUES('prt_2f50d3f880014AMyqbboWTfj2w','msg_2f50d3c60001QtedrFiCg9XxDF','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407615880,1799407619299,'{"type":"tool","tool":"bash","callID":"call_0002_0","state":{"status":"completed","input":{"command":"sleep 2"},"output":"(no output)","metadata":{"output":"(no output)","exit":0,"truncated":false},"title":"sleep 2","time":{"start":1799407616090,"end":1799407619203}}}');
INSERT INTO "part" VALUES('prt_2f50d417e001vRpBo9jjWArHBW','msg_2f50d3c60001QtedrFiCg9XxDF','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407616382,1799407617530,'{"type":"tool","tool":"read","callID":"call_0002_1","state":{"status":"completed","input":{"filePath":"/SCRATCH/home/shop/notes.txt"},"output":"<path>/SCRATCH/home/shop/notes.txt</path>\n<type>file</type>\n<content>\n1: File body okapi.\n\n(End of file - total 1 lines)\n</content>","metadata":{"preview":"File body okapi.","truncated":false,"loaded":[],"display":{"type":"file","path":"/SCRATCH/home/shop/notes.txt","text":"File body okapi.","lineStart":1,"lineEnd":1,"totalLines":1,"truncated":false}},"title":"notes.txt","time":{"start":1799407616586,"end":1799407617479}}}');
INSERT INTO "part" VALUES('prt_2f50d4d0b001r26irQ0hDibYnw','msg_2f50d3c60001QtedrFiCg9XxDF','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407619339,1799407619340,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f50d5163001Gf9Gei7VggyazD','msg_2f50d4e4c0012zOg3C7A0rfeJU','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407620451,1799407620452,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f50d51cc001dJvEHxBHDy6nkS','msg_2f50d4e4c0012zOg3C7A0rfeJU','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407620563,1799407620681,'{"type":"text","text":"Model text okapi.","time":{"start":1799407620556,"end":1799407620659}}');
INSERT INTO "part" VALUES('prt_2f50d529a001pp1WhYfloFNXEi','msg_2f50d4e4c0012zOg3C7A0rfeJU','ses_d0af38ba9ffehnkLwtopPLlJ0M',1799407620762,1799407620774,'{"reason":"stop","type":"step-finish","tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0af38ba9ffehnkLwtopPLlJ0M','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'kind-planet','/SCRATCH/home/shop','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799407563862,1799407620963,NULL,NULL);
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
