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
INSERT INTO "message" VALUES('msg_2f5108390001a2IEvaMf4xQy6h','ses_d0aef7e01ffeZ2TMqy5wnVv4pu',1799407829904,1799407830058,'{"role":"user","time":{"created":1799407829904},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f510b104001Y341m2YmsnSRLj','ses_d0aef7e01ffeZ2TMqy5wnVv4pu',1799407841540,1799407861396,'{"parentID":"msg_2f5108390001a2IEvaMf4xQy6h","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"input":0,"output":0,"reasoning":0,"cache":{"read":0,"write":0}},"modelID":"scripted","providerID":"scripted","time":{"created":1799407841540,"completed":1799407861394},"error":{"name":"MessageAbortedError","data":{"message":"Aborted"}}}');
INSERT INTO "message" VALUES('msg_2f51100fe001mELJaTXdZKIMlX','ses_d0aef7e01ffeZ2TMqy5wnVv4pu',1799407862014,1799407862016,'{"role":"user","time":{"created":1799407862014},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f5110281001amb2ykerVM5mmt','ses_d0aef7e01ffeZ2TMqy5wnVv4pu',1799407862401,1799407864621,'{"parentID":"msg_2f51100fe001mELJaTXdZKIMlX","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799407862401,"completed":1799407864583},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f51083e1001IKHrCpVjJzJhnL','msg_2f5108390001a2IEvaMf4xQy6h','ses_d0aef7e01ffeZ2TMqy5wnVv4pu',1799407830060,1799407830115,'{"type":"text","text":"Start the build"}');
INSERT INTO "part" VALUES('prt_2f510eff1001VzfuNAesTP63Oa','msg_2f510b104001Y341m2YmsnSRLj','ses_d0aef7e01ffeZ2TMqy5wnVv4pu',1799407857650,1799407857652,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f510f045001n0yprq9KGdToq9','msg_2f510b104001Y341m2YmsnSRLj','ses_d0aef7e01ffeZ2TMqy5wnVv4pu',1799407857779,1799407861361,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"touch started; sleep 30"},"output":"(no output)\n\n<shell_metadata>\nUser aborted the command\n</shell_metadata>","metadata":{"output":"(no output)\n\n<shell_metadata>\nUser aborted the command\n</shell_metadata>","exit":null,"truncated":false},"title":"touch started; sleep 30","time":{"start":1799407857998,"end":1799407861139}}}');
INSERT INTO "part" VALUES('prt_2f51100ff0015fQSOnnDeNVRrw','msg_2f51100fe001mELJaTXdZKIMlX','ses_d0aef7e01ffeZ2TMqy5wnVv4pu',1799407862078,1799407862079,'{"type":"text","text":"Never mind"}');
INSERT INTO "part" VALUES('prt_2f5110792001Om0mfllGUjmPjM','msg_2f5110281001amb2ykerVM5mmt','ses_d0aef7e01ffeZ2TMqy5wnVv4pu',1799407863699,1799407863700,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f51107a8001Un7FzM88nIbiEb','msg_2f5110281001amb2ykerVM5mmt','ses_d0aef7e01ffeZ2TMqy5wnVv4pu',1799407863720,1799407863949,'{"type":"text","text":"Model text okapi.","time":{"start":1799407863720,"end":1799407863780}}');
INSERT INTO "part" VALUES('prt_2f5110a1d0011dDfQDVmaxlAED','msg_2f5110281001amb2ykerVM5mmt','ses_d0aef7e01ffeZ2TMqy5wnVv4pu',1799407864350,1799407864351,'{"reason":"stop","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0aef7e01ffeZ2TMqy5wnVv4pu','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'quiet-rocket','/SCRATCH/home/shop','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,602,22,0,400,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799407829502,1799407864885,NULL,NULL);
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
