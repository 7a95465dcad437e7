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
INSERT INTO "session_message" VALUES('msg_2f4fc3d4d0019KLav224lIlTjw','ses_d0b03d332ffe1yqMcyGIwn3PWR','user',4,1799406519442,1799406519464,'{"time":{"created":1799406519442},"text":"Run the tests,\nand say <b>why</b> they fail","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f4fc862a001HUqDhW0Zak5HW6','ses_d0b03d332ffe1yqMcyGIwn3PWR','assistant',5,1799406520085,1799406522734,'{"time":{"created":1799406520085,"streamed":1799406521656,"completed":1799406522677},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0001_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"cat notes.txt; exit 3"},"content":[{"type":"text","text":"File body okapi.\n"},{"type":"text","text":"Exited with code 3"}],"metadata":{"status":"completed","truncated":false,"exit":3}},"time":{"created":1799406521194,"ran":1799406521566,"completed":1799406522522}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f4fc9306001vLMi5KnqgcLzKI','ses_d0b03d332ffe1yqMcyGIwn3PWR','assistant',12,1799406523407,1799406528138,'{"time":{"created":1799406523407,"streamed":1799406524580,"completed":1799406527919},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."},{"type":"tool","id":"call_0002_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"sleep 2"},"content":[{"type":"text","text":"(no output)"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799406524081,"ran":1799406524311,"completed":1799406527767}},{"type":"tool","id":"call_0002_1","name":"read","executed":false,"state":{"status":"completed","input":{"path":"/SCRATCH/home/shop/notes.txt"},"content":[{"type":"text","text":"Read file /SCRATCH/home/shop/notes.txt, lines 1-1\n1: File body okapi."}],"metadata":{"truncated":false}},"time":{"created":1799406524162,"ran":1799406524463,"completed":1799406526583}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f4fcaa7c001hUFwQA5edAxZ4u','ses_d0b03d332ffe1yqMcyGIwn3PWR','assistant',25,1799406530317,1799406531152,'{"time":{"created":1799406530317,"streamed":1799406531048,"completed":1799406531151},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":603,"output":23,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f4fcb2a50010Ihl3vvXuLP4bK','ses_d0b03d332ffe1yqMcyGIwn3PWR','idle',30,1799406531237,1799406531497,'{"time":{"created":1799406531237},"outcome":"succeeded"}');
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
INSERT INTO "session_v2" VALUES('ses_d0b03d332ffe1yqMcyGIwn3PWR','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,NULL,NULL,'crisp-canyon','/SCRATCH/home/shop','','A title','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,NULL,NULL,1799406497888,1799406531151,1799406519092,1799406531237,NULL,'succeeded',NULL,NULL,NULL,0);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_v2_project_idx` ON `session_v2` (`project_id`);
CREATE INDEX `session_v2_workspace_idx` ON `session_v2` (`workspace_id`);
CREATE INDEX `session_v2_parent_idx` ON `session_v2` (`parent_id`);
CREATE INDEX `session_v2_time_suspended_idx` ON `session_v2` (`time_suspended`) WHERE "session_v2"."time_suspended" is not null;
COMMIT;
