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
INSERT INTO "message" VALUES('msg_2f52f8a12001a7121P0m9Kio4K','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409863186,1799409863455,'{"role":"user","time":{"created":1799409863186},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f52fd0f8001M5IfNXc8jwGx1Q','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409881336,1799409892835,'{"parentID":"msg_2f52f8a12001a7121P0m9Kio4K","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409881336,"completed":1799409892825},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f52ffdfc001BGArCWqnYHWDYF','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409892860,1799409894623,'{"parentID":"msg_2f52f8a12001a7121P0m9Kio4K","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409892860,"completed":1799409894622},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f53004fc001TYxICIwi972quJ','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409894652,1799409895111,'{"parentID":"msg_2f52f8a12001a7121P0m9Kio4K","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409894652,"completed":1799409895096},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f53006e6001fsuQBQK9db7Ari','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409895142,1799409895677,'{"parentID":"msg_2f52f8a12001a7121P0m9Kio4K","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1028,"input":604,"output":24,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409895142,"completed":1799409895676},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f530092d0016NUXDS1y8tLLpL','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409895725,1799409896093,'{"parentID":"msg_2f52f8a12001a7121P0m9Kio4K","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1030,"input":605,"output":25,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409895725,"completed":1799409896092},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f52f8acc001nM8PopXi0EldEY','msg_2f52f8a12001a7121P0m9Kio4K','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409863456,1799409863526,'{"type":"text","text":"Look next door"}');
INSERT INTO "part" VALUES('prt_2f52ffa4b0012SzNNXGkQAl7LV','msg_2f52fd0f8001M5IfNXc8jwGx1Q','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409891915,1799409891917,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f52ffaa8001w0rK915VAJXQgr','msg_2f52fd0f8001M5IfNXc8jwGx1Q','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409892008,1799409892595,'{"type":"tool","tool":"read","callID":"call_0001_0","state":{"status":"completed","input":{"filePath":"/SCRATCH/home/payroll/narwhal.txt"},"output":"<path>/SCRATCH/home/payroll/narwhal.txt</path>\n<type>file</type>\n<content>\n1: File body okapi.\n\n(End of file - total 1 lines)\n</content>","metadata":{"preview":"File body okapi.","truncated":false,"loaded":[],"display":{"type":"file","path":"/SCRATCH/home/payroll/narwhal.txt","text":"File body okapi.","lineStart":1,"lineEnd":1,"totalLines":1,"truncated":false}},"title":"../payroll/narwhal.txt","time":{"start":1799409892152,"end":1799409892561}}}');
INSERT INTO "part" VALUES('prt_2f52ffd5f001BZuAbFhWzwMSim','msg_2f52fd0f8001M5IfNXc8jwGx1Q','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409892704,1799409892712,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f530000c001gBx0s6s9OYPm9O','msg_2f52ffdfc001BGArCWqnYHWDYF','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409893388,1799409893442,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5300051001v8FQ5eGSlFj8If','msg_2f52ffdfc001BGArCWqnYHWDYF','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409893458,1799409894546,'{"type":"tool","tool":"bash","callID":"call_0002_0","state":{"status":"completed","input":{"command":"wc -l ../payroll/narwhal.txt"},"output":"1 ../payroll/narwhal.txt\n","metadata":{"output":"1 ../payroll/narwhal.txt\n","exit":0,"truncated":false},"title":"wc -l ../payroll/narwhal.txt","time":{"start":1799409893547,"end":1799409894523}}}');
INSERT INTO "part" VALUES('prt_2f53004ac001R0Ya8IpYz0h8fI','msg_2f52ffdfc001BGArCWqnYHWDYF','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409894572,1799409894582,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f5300594001zLaFgS7KXx1uuv','msg_2f53004fc001TYxICIwi972quJ','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409894804,1799409894820,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f53005b7001J0uwxaKZKIDuII','msg_2f53004fc001TYxICIwi972quJ','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409894839,1799409895047,'{"type":"tool","tool":"bash","callID":"call_0003_0","state":{"status":"completed","input":{"command":"cd ../payroll && echo narwhal && cd ../shop"},"output":"narwhal\n","metadata":{"output":"narwhal\n","exit":0,"truncated":false},"title":"cd ../payroll && echo narwhal && cd ../shop","time":{"start":1799409894921,"end":1799409895038}}}');
INSERT INTO "part" VALUES('prt_2f5300699001HYp5v5EdkZfw92','msg_2f53004fc001TYxICIwi972quJ','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409895065,1799409895066,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f5300772001eNg2K5LLqZr9cF','msg_2f53006e6001fsuQBQK9db7Ari','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409895282,1799409895303,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5300788001dzmcVYUIJaBJnV','msg_2f53006e6001fsuQBQK9db7Ari','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409895304,1799409895606,'{"type":"tool","tool":"bash","callID":"call_0004_0","state":{"status":"completed","input":{"command":"echo back"},"output":"back\n","metadata":{"output":"back\n","exit":0,"truncated":false},"title":"echo back","time":{"start":1799409895368,"end":1799409895592}}}');
INSERT INTO "part" VALUES('prt_2f53008cb00128zjw7Uhzv7nCl','msg_2f53006e6001fsuQBQK9db7Ari','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409895634,1799409895653,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1028,"input":604,"output":24,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f53009ea0019BY5IlmLMITG2Q','msg_2f530092d0016NUXDS1y8tLLpL','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409895914,1799409895939,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5300a1f001HYFUmChfgHhElJ','msg_2f530092d0016NUXDS1y8tLLpL','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409895968,1799409895998,'{"type":"text","text":"Model text okapi.","time":{"start":1799409895968,"end":1799409895997}}');
INSERT INTO "part" VALUES('prt_2f5300a400012K85ooa5SP38Te','msg_2f530092d0016NUXDS1y8tLLpL','ses_d0ad07971ffeN7IVl0i5aPvWhE',1799409896000,1799409896044,'{"reason":"stop","type":"step-finish","tokens":{"total":1030,"input":605,"output":25,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0ad07971ffeN7IVl0i5aPvWhE','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'clever-eagle','/SCRATCH/home/shop','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,3015,115,0,2000,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799409862286,1799409896168,NULL,NULL);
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
