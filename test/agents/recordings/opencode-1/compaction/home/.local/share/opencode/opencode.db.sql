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
INSERT INTO "message" VALUES('msg_2f51601b5001sRiK7asox667OX','ses_d0aea0543ffebFYJRGr52ObhLS',1799408189877,1799408190086,'{"role":"user","time":{"created":1799408189877},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f51658fc001kSkd557oHl7tCt','ses_d0aea0543ffebFYJRGr52ObhLS',1799408212220,1799408229253,'{"parentID":"msg_2f51601b5001sRiK7asox667OX","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799408212220,"completed":1799408229216},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f5169be3001OAV3hHmXxhi6F0','ses_d0aea0543ffebFYJRGr52ObhLS',1799408229347,1799408230627,'{"parentID":"msg_2f51601b5001sRiK7asox667OX","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799408229347,"completed":1799408230560},"finish":"stop"}');
INSERT INTO "message" VALUES('msg_2f516a29f001r2bgnqABzX3ZU4','ses_d0aea0543ffebFYJRGr52ObhLS',1799408231071,1799408231072,'{"role":"user","model":{"providerID":"scripted","modelID":"scripted"},"agent":"build","time":{"created":1799408231071}}');
INSERT INTO "message" VALUES('msg_2f516a4ad0016J8EjDQ7hJiNDQ','ses_d0aea0543ffebFYJRGr52ObhLS',1799408231598,1799408232069,'{"role":"assistant","parentID":"msg_2f516a29f001r2bgnqABzX3ZU4","mode":"compaction","agent":"compaction","summary":true,"path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799408231598,"completed":1799408232009},"finish":"stop"}');
INSERT INTO "message" VALUES('msg_2f516a784001Hac9b6zog2Z8Ab','ses_d0aea0543ffebFYJRGr52ObhLS',1799408232325,1799408232374,'{"role":"user","time":{"created":1799408232325},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f516a937001IiJ4Kukc7ebFq5','ses_d0aea0543ffebFYJRGr52ObhLS',1799408232759,1799408233345,'{"parentID":"msg_2f516a784001Hac9b6zog2Z8Ab","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1028,"input":604,"output":24,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799408232759,"completed":1799408233342},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f516023b0016MUdYZeCeZMgKI','msg_2f51601b5001sRiK7asox667OX','ses_d0aea0543ffebFYJRGr52ObhLS',1799408190123,1799408190221,'{"type":"text","text":"Do the first job"}');
INSERT INTO "part" VALUES('prt_2f516917b001SOBrobz4kp300J','msg_2f51658fc001kSkd557oHl7tCt','ses_d0aea0543ffebFYJRGr52ObhLS',1799408226683,1799408226727,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5169201001kZHZ07o0EEEz4b','msg_2f51658fc001kSkd557oHl7tCt','ses_d0aea0543ffebFYJRGr52ObhLS',1799408226817,1799408228910,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"echo first"},"output":"first\n","metadata":{"output":"first\n","exit":0,"truncated":false},"title":"echo first","time":{"start":1799408227008,"end":1799408228874}}}');
INSERT INTO "part" VALUES('prt_2f5169ac8001ZBT7qe0Wnbu7Pv','msg_2f51658fc001kSkd557oHl7tCt','ses_d0aea0543ffebFYJRGr52ObhLS',1799408229064,1799408229102,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f5169f4d001OwJrL4k6tPsUVm','msg_2f5169be3001OAV3hHmXxhi6F0','ses_d0aea0543ffebFYJRGr52ObhLS',1799408230221,1799408230249,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5169f99001f43DWsWo04fHD4','msg_2f5169be3001OAV3hHmXxhi6F0','ses_d0aea0543ffebFYJRGr52ObhLS',1799408230297,1799408230437,'{"type":"text","text":"Model text okapi.","time":{"start":1799408230297,"end":1799408230402}}');
INSERT INTO "part" VALUES('prt_2f516a0560010Pk9ruViQQ1LHz','msg_2f5169be3001OAV3hHmXxhi6F0','ses_d0aea0543ffebFYJRGr52ObhLS',1799408230486,1799408230487,'{"reason":"stop","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f516a2d9001SXdGP8zdILjsA8','msg_2f516a29f001r2bgnqABzX3ZU4','ses_d0aea0543ffebFYJRGr52ObhLS',1799408231129,1799408231161,'{"type":"compaction","auto":false}');
INSERT INTO "part" VALUES('prt_2f516a531001MwXrAhKgSTLCfk','msg_2f516a4ad0016J8EjDQ7hJiNDQ','ses_d0aea0543ffebFYJRGr52ObhLS',1799408231729,1799408231750,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f516a573001NPcx5k1tZHW5KV','msg_2f516a4ad0016J8EjDQ7hJiNDQ','ses_d0aea0543ffebFYJRGr52ObhLS',1799408231795,1799408231828,'{"type":"text","text":"<summary>\n## Objective\nSummary okapi.\n</summary>","time":{"start":1799408231795,"end":1799408231827}}');
INSERT INTO "part" VALUES('prt_2f516a5dc001ban34dWbqTXX8C','msg_2f516a4ad0016J8EjDQ7hJiNDQ','ses_d0aea0543ffebFYJRGr52ObhLS',1799408231900,1799408231926,'{"reason":"stop","type":"step-finish","tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f516a797001DPJbvfyteT3kHT','msg_2f516a784001Hac9b6zog2Z8Ab','ses_d0aea0543ffebFYJRGr52ObhLS',1799408232400,1799408232433,'{"type":"text","text":"Go on"}');
INSERT INTO "part" VALUES('prt_2f516aaa3001yZ4hjmeRJDXrEr','msg_2f516a937001IiJ4Kukc7ebFq5','ses_d0aea0543ffebFYJRGr52ObhLS',1799408233123,1799408233157,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f516aac7001Qkp48OKGkLpr8Z','msg_2f516a937001IiJ4Kukc7ebFq5','ses_d0aea0543ffebFYJRGr52ObhLS',1799408233159,1799408233240,'{"type":"text","text":"Model text okapi.","time":{"start":1799408233159,"end":1799408233238}}');
INSERT INTO "part" VALUES('prt_2f516ab57001d8XFYE2RsVUx3o','msg_2f516a937001IiJ4Kukc7ebFq5','ses_d0aea0543ffebFYJRGr52ObhLS',1799408233303,1799408233304,'{"reason":"stop","type":"step-finish","tokens":{"total":1028,"input":604,"output":24,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0aea0543ffebFYJRGr52ObhLS','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'cosmic-rocket','/SCRATCH/home/shop','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,2410,90,0,1600,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799408188134,1799408233387,NULL,NULL);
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
