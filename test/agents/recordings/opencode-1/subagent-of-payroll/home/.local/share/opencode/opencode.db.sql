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
INSERT INTO "message" VALUES('msg_2f5231411001UXNReBMRfrm44k','ses_d0adcf184ffeaWx3dxDaIP1f3s',1799409046546,1799409046891,'{"role":"user","time":{"created":1799409046546},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f52393c60013cjrsxGrBKNvpd','ses_d0adcf184ffeaWx3dxDaIP1f3s',1799409079238,1799409120987,'{"parentID":"msg_2f5231411001UXNReBMRfrm44k","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/payroll","root":"/SCRATCH/home/payroll"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409079238,"completed":1799409120894},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f5243720001fiiQlNhaSllfGf','ses_d0adcf184ffeaWx3dxDaIP1f3s',1799409121056,1799409129476,'{"parentID":"msg_2f5231411001UXNReBMRfrm44k","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/payroll","root":"/SCRATCH/home/payroll"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409121056,"completed":1799409129475},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f5243fcf001ddQ2ibySq4JdNT','ses_d0adbc233ffeK5is09Y3eJ0KMZ',1799409123316,1799409123662,'{"role":"user","time":{"created":1799409123316},"agent":"general","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f524438000197M77d3y8Y0xXq','ses_d0adbc233ffeK5is09Y3eJ0KMZ',1799409124224,1799409126718,'{"parentID":"msg_2f5243fcf001ddQ2ibySq4JdNT","role":"assistant","mode":"general","agent":"general","path":{"cwd":"/SCRATCH/home/payroll","root":"/SCRATCH/home/payroll"},"cost":0,"tokens":{"total":1028,"input":604,"output":24,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409124224,"completed":1799409126714},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f5244d40001UnvbKM85IM5yyq','ses_d0adbc233ffeK5is09Y3eJ0KMZ',1799409126720,1799409128718,'{"parentID":"msg_2f5243fcf001ddQ2ibySq4JdNT","role":"assistant","mode":"general","agent":"general","path":{"cwd":"/SCRATCH/home/payroll","root":"/SCRATCH/home/payroll"},"cost":0,"tokens":{"total":1030,"input":605,"output":25,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409126720,"completed":1799409128660},"finish":"stop"}');
INSERT INTO "message" VALUES('msg_2f524588a001YWUrpZ5GsR3dR3','ses_d0adcf184ffeaWx3dxDaIP1f3s',1799409129610,1799409131808,'{"parentID":"msg_2f5231411001UXNReBMRfrm44k","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/payroll","root":"/SCRATCH/home/payroll"},"cost":0,"tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409129610,"completed":1799409131807},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f523152e001VrzHcqItMmEXuF','msg_2f5231411001UXNReBMRfrm44k','ses_d0adcf184ffeaWx3dxDaIP1f3s',1799409047018,1799409047065,'{"type":"text","text":"Get help with narwhal"}');
INSERT INTO "part" VALUES('prt_2f5242890001PMzbNJbOxtN5J1','msg_2f52393c60013cjrsxGrBKNvpd','ses_d0adcf184ffeaWx3dxDaIP1f3s',1799409117329,1799409117367,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5242925001nkFMhd272q6HUG','msg_2f52393c60013cjrsxGrBKNvpd','ses_d0adcf184ffeaWx3dxDaIP1f3s',1799409117477,1799409120354,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"cd ../shop"},"output":"(no output)","metadata":{"output":"(no output)","exit":0,"truncated":false},"title":"cd ../shop","time":{"start":1799409117859,"end":1799409120298}}}');
INSERT INTO "part" VALUES('prt_2f5243549001IU4SEVImYSzCHo','msg_2f52393c60013cjrsxGrBKNvpd','ses_d0adcf184ffeaWx3dxDaIP1f3s',1799409120586,1799409120587,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f5243c0b001r1UfjlPJhrFUSE','msg_2f5243720001fiiQlNhaSllfGf','ses_d0adcf184ffeaWx3dxDaIP1f3s',1799409122316,1799409122386,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5243c8c001jfUoJSvt2PwXte','msg_2f5243720001fiiQlNhaSllfGf','ses_d0adcf184ffeaWx3dxDaIP1f3s',1799409122446,1799409129137,'{"type":"tool","tool":"task","callID":"call_0002_0","state":{"status":"completed","input":{"description":"Count","prompt":"Count the lines, okapi.","subagent_type":"general"},"output":"<task id=\"ses_d0adbc233ffeK5is09Y3eJ0KMZ\" state=\"completed\">\n<task_result>\nModel text okapi.\n</task_result>\n</task>","metadata":{"parentSessionId":"ses_d0adcf184ffeaWx3dxDaIP1f3s","sessionId":"ses_d0adbc233ffeK5is09Y3eJ0KMZ","model":{"modelID":"scripted","providerID":"scripted"},"truncated":false},"title":"Count","time":{"start":1799409122970,"end":1799409129030}}}');
INSERT INTO "part" VALUES('prt_2f52440df001RkRcaKyImZYFaw','msg_2f5243fcf001ddQ2ibySq4JdNT','ses_d0adbc233ffeK5is09Y3eJ0KMZ',1799409123664,1799409123736,'{"type":"text","text":"Count the lines, okapi."}');
INSERT INTO "part" VALUES('prt_2f524475c001Q6otrHBLybw1u4','msg_2f524438000197M77d3y8Y0xXq','ses_d0adbc233ffeK5is09Y3eJ0KMZ',1799409125212,1799409125254,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f52447c2001Bd8zlGXxqBUPx1','msg_2f524438000197M77d3y8Y0xXq','ses_d0adbc233ffeK5is09Y3eJ0KMZ',1799409125314,1799409126460,'{"type":"tool","tool":"read","callID":"call_0003_0","state":{"status":"completed","input":{"filePath":"/SCRATCH/home/shop/notes.txt"},"output":"<path>/SCRATCH/home/shop/notes.txt</path>\n<type>file</type>\n<content>\n1: File body okapi.\n\n(End of file - total 1 lines)\n</content>","metadata":{"preview":"File body okapi.","truncated":false,"loaded":[],"display":{"type":"file","path":"/SCRATCH/home/shop/notes.txt","text":"File body okapi.","lineStart":1,"lineEnd":1,"totalLines":1,"truncated":false}},"title":"../shop/notes.txt","time":{"start":1799409125536,"end":1799409126413}}}');
INSERT INTO "part" VALUES('prt_2f5244c82001PfCFGM6LPOzfuw','msg_2f524438000197M77d3y8Y0xXq','ses_d0adbc233ffeK5is09Y3eJ0KMZ',1799409126530,1799409126536,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1028,"input":604,"output":24,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f52451fa001lKQUSWOFNm480I','msg_2f5244d40001UnvbKM85IM5yyq','ses_d0adbc233ffeK5is09Y3eJ0KMZ',1799409127931,1799409127932,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5245307001arLIiY0fdkTV1t','msg_2f5244d40001UnvbKM85IM5yyq','ses_d0adbc233ffeK5is09Y3eJ0KMZ',1799409128199,1799409128374,'{"type":"text","text":"Model text okapi.","time":{"start":1799409128199,"end":1799409128332}}');
INSERT INTO "part" VALUES('prt_2f524541f001ZqJIyqM2SeSwux','msg_2f5244d40001UnvbKM85IM5yyq','ses_d0adbc233ffeK5is09Y3eJ0KMZ',1799409128479,1799409128508,'{"reason":"stop","type":"step-finish","tokens":{"total":1030,"input":605,"output":25,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f52456ec001CmauidkIytsFbm','msg_2f5243720001fiiQlNhaSllfGf','ses_d0adcf184ffeaWx3dxDaIP1f3s',1799409129216,1799409129263,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f5245ecd001ofGzMqCp3ublnX','msg_2f524588a001YWUrpZ5GsR3dR3','ses_d0adcf184ffeaWx3dxDaIP1f3s',1799409131214,1799409131310,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5245fb2001kfw3bpLrHZk1Vi','msg_2f524588a001YWUrpZ5GsR3dR3','ses_d0adcf184ffeaWx3dxDaIP1f3s',1799409131442,1799409131604,'{"type":"text","text":"Model text okapi.","time":{"start":1799409131442,"end":1799409131572}}');
INSERT INTO "part" VALUES('prt_2f52460a4001PNk2OPXEL2YnTd','msg_2f524588a001YWUrpZ5GsR3dR3','ses_d0adcf184ffeaWx3dxDaIP1f3s',1799409131685,1799409131698,'{"reason":"stop","type":"step-finish","tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0adcf184ffeaWx3dxDaIP1f3s','d9cdc90f484a010ad32cdbe52d8b01ef6b0cea4c',NULL,NULL,'happy-knight','/SCRATCH/home/payroll','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799409045116,1799409132224,NULL,NULL);
INSERT INTO "session" VALUES('ses_d0adbc233ffeK5is09Y3eJ0KMZ','d9cdc90f484a010ad32cdbe52d8b01ef6b0cea4c',NULL,'ses_d0adcf184ffeaWx3dxDaIP1f3s','calm-star','/SCRATCH/home/payroll','','Count (@general subagent)','1.19.6',NULL,0,0,0,NULL,NULL,0.0,1209,49,0,800,0,NULL,'[{"permission":"task","pattern":"*","action":"deny"}]','general','{"id":"scripted","providerID":"scripted","variant":"default"}',1799409122764,1799409130008,NULL,NULL);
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
