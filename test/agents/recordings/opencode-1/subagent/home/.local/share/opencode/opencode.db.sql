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
INSERT INTO "message" VALUES('msg_2f50e939800132s2HPgxVWzXgO','ses_d0af17381ffeBvKGmjw1z4RrkW',1799407702936,1799407703022,'{"role":"user","time":{"created":1799407702936},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f50ec5a3001I96RDPf3zEvSrT','ses_d0af17381ffeBvKGmjw1z4RrkW',1799407715747,1799407727498,'{"parentID":"msg_2f50e939800132s2HPgxVWzXgO","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799407715747,"completed":1799407727448},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f50ef3ab001H3VQMyLzHr0L4K','ses_d0af17381ffeBvKGmjw1z4RrkW',1799407727531,1799407733303,'{"parentID":"msg_2f50e939800132s2HPgxVWzXgO","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799407727531,"completed":1799407733301},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f50ef9f3001Q0nD4oM01vMaoo','ses_d0af106f2ffeO0HUPjxcWi19sy',1799407729140,1799407729234,'{"role":"user","time":{"created":1799407729140},"agent":"general","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f50efbc2001faAs3sEi5WZfzH','ses_d0af106f2ffeO0HUPjxcWi19sy',1799407729602,1799407731566,'{"parentID":"msg_2f50ef9f3001Q0nD4oM01vMaoo","role":"assistant","mode":"general","agent":"general","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1028,"input":604,"output":24,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799407729602,"completed":1799407731565},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f50f03ae001H9LJEeZBNK1hCh','ses_d0af106f2ffeO0HUPjxcWi19sy',1799407731631,1799407732822,'{"parentID":"msg_2f50ef9f3001Q0nD4oM01vMaoo","role":"assistant","mode":"general","agent":"general","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1030,"input":605,"output":25,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799407731631,"completed":1799407732812},"finish":"stop"}');
INSERT INTO "message" VALUES('msg_2f50f0ab2001OLDMCGHCXvnmC3','ses_d0af17381ffeBvKGmjw1z4RrkW',1799407733426,1799407734727,'{"parentID":"msg_2f50e939800132s2HPgxVWzXgO","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799407733426,"completed":1799407734726},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f50e93c3001zmeGUHmaWYG6ws','msg_2f50e939800132s2HPgxVWzXgO','ses_d0af17381ffeBvKGmjw1z4RrkW',1799407703029,1799407703047,'{"type":"text","text":"Get some help"}');
INSERT INTO "part" VALUES('prt_2f50eeb32001Y13QmouubGRZt8','msg_2f50ec5a3001I96RDPf3zEvSrT','ses_d0af17381ffeBvKGmjw1z4RrkW',1799407725362,1799407725407,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f50eeb930019x92l9TfnHdTT1','msg_2f50ec5a3001I96RDPf3zEvSrT','ses_d0af17381ffeBvKGmjw1z4RrkW',1799407725459,1799407727231,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"echo first"},"output":"first\n","metadata":{"output":"first\n","exit":0,"truncated":false},"title":"echo first","time":{"start":1799407725680,"end":1799407727158}}}');
INSERT INTO "part" VALUES('prt_2f50ef2e0001E2Xcxhk9zvJ6ry','msg_2f50ec5a3001I96RDPf3zEvSrT','ses_d0af17381ffeBvKGmjw1z4RrkW',1799407727328,1799407727358,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f50ef769001kACKj7d6KkYhoC','msg_2f50ef3ab001H3VQMyLzHr0L4K','ses_d0af17381ffeBvKGmjw1z4RrkW',1799407728489,1799407728557,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f50ef7f9001QO10JxGApf9WbE','msg_2f50ef3ab001H3VQMyLzHr0L4K','ses_d0af17381ffeBvKGmjw1z4RrkW',1799407728633,1799407733083,'{"type":"tool","tool":"task","callID":"call_0002_0","state":{"status":"completed","input":{"description":"Count","prompt":"Count the lines, okapi.","subagent_type":"general"},"output":"<task id=\"ses_d0af106f2ffeO0HUPjxcWi19sy\" state=\"completed\">\n<task_result>\nModel text okapi.\n</task_result>\n</task>","metadata":{"parentSessionId":"ses_d0af17381ffeBvKGmjw1z4RrkW","sessionId":"ses_d0af106f2ffeO0HUPjxcWi19sy","model":{"modelID":"scripted","providerID":"scripted"},"truncated":false},"title":"Count","time":{"start":1799407729054,"end":1799407733082}}}');
INSERT INTO "part" VALUES('prt_2f50efa2c001X2i1hOUlGU8n3a','msg_2f50ef9f3001Q0nD4oM01vMaoo','ses_d0af106f2ffeO0HUPjxcWi19sy',1799407729235,1799407729236,'{"type":"text","text":"Count the lines, okapi."}');
INSERT INTO "part" VALUES('prt_2f50efeec001U3tLdKp1oyyHER','msg_2f50efbc2001faAs3sEi5WZfzH','ses_d0af106f2ffeO0HUPjxcWi19sy',1799407730445,1799407730487,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f50eff39001AMucVERiekHrLz','msg_2f50efbc2001faAs3sEi5WZfzH','ses_d0af106f2ffeO0HUPjxcWi19sy',1799407730530,1799407731338,'{"type":"tool","tool":"read","callID":"call_0003_0","state":{"status":"completed","input":{"filePath":"/SCRATCH/home/shop/notes.txt"},"output":"<path>/SCRATCH/home/shop/notes.txt</path>\n<type>file</type>\n<content>\n1: File body okapi.\n\n(End of file - total 1 lines)\n</content>","metadata":{"preview":"File body okapi.","truncated":false,"loaded":[],"display":{"type":"file","path":"/SCRATCH/home/shop/notes.txt","text":"File body okapi.","lineStart":1,"lineEnd":1,"totalLines":1,"truncated":false}},"title":"notes.txt","time":{"start":1799407730705,"end":1799407731279}}}');
INSERT INTO "part" VALUES('prt_2f50f02d9001NZn4CGB38AILiA','msg_2f50efbc2001faAs3sEi5WZfzH','ses_d0af106f2ffeO0HUPjxcWi19sy',1799407731417,1799407731419,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1028,"input":604,"output":24,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f50f067c001AtuwOuxFaNeqc7','msg_2f50f03ae001H9LJEeZBNK1hCh','ses_d0af106f2ffeO0HUPjxcWi19sy',1799407732348,1799407732358,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f50f06c2001V50mIqhDABEoHy','msg_2f50f03ae001H9LJEeZBNK1hCh','ses_d0af106f2ffeO0HUPjxcWi19sy',1799407732418,1799407732567,'{"type":"text","text":"Model text okapi.","time":{"start":1799407732418,"end":1799407732493}}');
INSERT INTO "part" VALUES('prt_2f50f078f0012MVizQdi1eQh10','msg_2f50f03ae001H9LJEeZBNK1hCh','ses_d0af106f2ffeO0HUPjxcWi19sy',1799407732623,1799407732624,'{"reason":"stop","type":"step-finish","tokens":{"total":1030,"input":605,"output":25,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f50f09a20015RLs7gKgJTr1x9','msg_2f50ef3ab001H3VQMyLzHr0L4K','ses_d0af17381ffeBvKGmjw1z4RrkW',1799407733154,1799407733155,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f50f0e5f001KTBisYAh8qezIQ','msg_2f50f0ab2001OLDMCGHCXvnmC3','ses_d0af17381ffeBvKGmjw1z4RrkW',1799407734367,1799407734368,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f50f0ec1001xD9h18zrUSqV1G','msg_2f50f0ab2001OLDMCGHCXvnmC3','ses_d0af17381ffeBvKGmjw1z4RrkW',1799407734466,1799407734530,'{"type":"text","text":"Model text okapi.","time":{"start":1799407734466,"end":1799407734469}}');
INSERT INTO "part" VALUES('prt_2f50f0f04001r2jLUyy2NsIIww','msg_2f50f0ab2001OLDMCGHCXvnmC3','ses_d0af17381ffeBvKGmjw1z4RrkW',1799407734532,1799407734624,'{"reason":"stop","type":"step-finish","tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0af17381ffeBvKGmjw1z4RrkW','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'quiet-canyon','/SCRATCH/home/shop','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799407701118,1799407734862,NULL,NULL);
INSERT INTO "session" VALUES('ses_d0af106f2ffeO0HUPjxcWi19sy','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,'ses_d0af17381ffeBvKGmjw1z4RrkW','stellar-forest','/SCRATCH/home/shop','','Count (@general subagent)','1.19.6',NULL,0,0,0,NULL,NULL,0.0,1209,49,0,800,0,NULL,'[{"permission":"task","pattern":"*","action":"deny"}]','general','{"id":"scripted","providerID":"scripted","variant":"default"}',1799407728910,1799407733612,NULL,NULL);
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
