PRAGMA journal_mode = wal;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE `session_message` (
          `id` text PRIMARY KEY,
          `session_id` text NOT NULL,
          `type` text NOT NULL,
          `seq` integer NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_session_message_session_id_session_v2_id_fk` FOREIGN KEY (`session_id`) REFERENCES `session_v2`(`id`) ON DELETE CASCADE
        );
INSERT INTO "session_message" VALUES('msg_2f5096cc6001ygJptvk8etNcD6','ses_d0af69ac3ffe52WDwysPktk4wv','user',4,1799407374886,1799407374898,'{"time":{"created":1799407374886},"text":"Look next door","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f50992b5001cWYXk84J15AkoM','ses_d0af69ac3ffe52WDwysPktk4wv','assistant',5,1799407375164,1799407376059,'{"time":{"created":1799407375164,"streamed":1799407375631,"completed":1799407376027},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0001_0","name":"read","executed":false,"state":{"status":"completed","input":{"path":"/SCRATCH/home/payroll/narwhal.txt"},"content":[{"type":"text","text":"Read file /SCRATCH/home/payroll/narwhal.txt, lines 1-1\n1: File body okapi."}],"metadata":{"truncated":false}},"time":{"created":1799407375411,"ran":1799407375555,"completed":1799407375982}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f5099741001BNFxFBLG82Nyh8','ses_d0af69ac3ffe52WDwysPktk4wv','assistant',12,1799407376347,1799407377084,'{"time":{"created":1799407376347,"streamed":1799407376668,"completed":1799407377081},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0002_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"wc -l ../payroll/narwhal.txt"},"content":[{"type":"text","text":"1 ../payroll/narwhal.txt\n"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799407376542,"ran":1799407376655,"completed":1799407377053}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f5099b42001yNdqLJQiwqcrzZ','ses_d0af69ac3ffe52WDwysPktk4wv','assistant',19,1799407377310,1799407377996,'{"time":{"created":1799407377310,"streamed":1799407377670,"completed":1799407377994},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0003_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"cd ../payroll && echo narwhal && cd ../shop"},"content":[{"type":"text","text":"narwhal\n"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799407377426,"ran":1799407377642,"completed":1799407377946}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":603,"output":23,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f5099eb8001cEVXSHuJBFvUCE','ses_d0af69ac3ffe52WDwysPktk4wv','assistant',26,1799407378195,1799407378668,'{"time":{"created":1799407378195,"streamed":1799407378431,"completed":1799407378666},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0004_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"echo back"},"content":[{"type":"text","text":"back\n"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799407378317,"ran":1799407378368,"completed":1799407378605}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":604,"output":24,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f509a1ad001cc6kWnSTipd14b','ses_d0af69ac3ffe52WDwysPktk4wv','assistant',33,1799407378957,1799407379369,'{"time":{"created":1799407378957,"streamed":1799407379313,"completed":1799407379348},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":605,"output":25,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f509a3cd001KT0XFdFPhSTY43','ses_d0af69ac3ffe52WDwysPktk4wv','idle',38,1799407379411,1799407379437,'{"time":{"created":1799407379411},"outcome":"succeeded"}');
CREATE TABLE `session_v2` (
          `id` text PRIMARY KEY,
          `project_id` text NOT NULL,
          `workspace_id` text,
          `parent_id` text,
          `fork_session_id` text,
          `fork_boundary` text,
          `slug` text NOT NULL,
          `directory` text NOT NULL,
          `path` text,
          `title` text,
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
          `time_busy` integer,
          `time_idle` integer,
          `time_viewed` integer,
          `idle_outcome` text,
          `time_compacting` integer,
          `time_archived` integer,
          `time_suspended` integer,
          `resume_attempts` integer DEFAULT 0 NOT NULL,
          CONSTRAINT `fk_session_v2_project_id_project_id_fk` FOREIGN KEY (`project_id`) REFERENCES `project`(`id`) ON DELETE CASCADE
        );
INSERT INTO "session_v2" VALUES('ses_d0af69ac3ffe52WDwysPktk4wv','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,NULL,NULL,'clever-mountain','/SCRATCH/home/shop','','A title','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,3015,115,0,2000,0,NULL,NULL,NULL,NULL,1799407363690,1799407379348,1799407374652,1799407379411,NULL,'succeeded',NULL,NULL,NULL,0);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_v2_project_idx` ON `session_v2` (`project_id`);
CREATE INDEX `session_v2_workspace_idx` ON `session_v2` (`workspace_id`);
CREATE INDEX `session_v2_parent_idx` ON `session_v2` (`parent_id`);
CREATE INDEX `session_v2_time_suspended_idx` ON `session_v2` (`time_suspended`) WHERE "session_v2"."time_suspended" is not null;
COMMIT;
