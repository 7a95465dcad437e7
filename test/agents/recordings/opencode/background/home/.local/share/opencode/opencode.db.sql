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
INSERT INTO "session_message" VALUES('msg_2f50fdf240012k4mznUn6Nnf03','ses_d0af02e98ffeDIMuJdqgcrdMyi','user',4,1799407803882,1799407803918,'{"time":{"created":1799407803882},"text":"Start the build","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f5101f3e001hWXgoRfm52Sm9M','ses_d0af02e98ffeDIMuJdqgcrdMyi','assistant',5,1799407804352,1799407806264,'{"time":{"created":1799407804352,"streamed":1799407805463,"completed":1799407806262},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0001_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"sleep 2; cat notes.txt; exit 4","background":true},"content":[{"type":"text","text":"Command moved to the background (shell ID: sh_2f51026520014JLAp5IheGZwgV).\nOutput is streaming to: /SCRATCH/home/.local/share/opencode/shell/9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d/sh_2f51026520014JLAp5IheGZwgV.out"},{"type":"text","text":"You will be notified automatically when the command finishes. The notification will include the command''s output. Unless the user explicitly asks otherwise, DO NOT poll for completion, even if you need the final result to continue. Repeatedly sleeping and reading or searching the output file is polling, not useful work. You may read the current output if it lets you do useful work now, but do not repeatedly check it while waiting for the command to finish. Keep working on anything that does not depend on the result. If you have nothing else to do, end your response; you will be resumed automatically when the command finishes."}],"metadata":{"status":"running","truncated":false,"shellID":"sh_2f51026520014JLAp5IheGZwgV"}},"time":{"created":1799407805050,"ran":1799407805394,"completed":1799407806147}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f510285e00107363CRX6pCXDj','ses_d0af02e98ffeDIMuJdqgcrdMyi','assistant',12,1799407806810,1799407810852,'{"time":{"created":1799407806810,"streamed":1799407807433,"completed":1799407810851},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0002_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"sleep 3"},"content":[{"type":"text","text":"(no output)"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799407807249,"ran":1799407807373,"completed":1799407810676}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f51026c2001MUPL3lsVPa0n02','ses_d0af02e98ffeDIMuJdqgcrdMyi','synthetic',20,1799407811035,1799407811095,'{"metadata":{"source":"shell","shellID":"sh_2f51026520014JLAp5IheGZwgV","jobID":"sh_2f51026520014JLAp5IheGZwgV","state":"completed","truncated":false,"exit":4},"time":{"created":1799407811035},"text":"<shell id=\"sh_2f51026520014JLAp5IheGZwgV\" state=\"completed\" command=\"sleep 2; cat notes.txt; exit 4\">\nFile body okapi.\n\n\nExited with code 4\n</shell>","description":"sleep 2; cat notes.txt; exit 4"}');
INSERT INTO "session_message" VALUES('msg_2f5103abf0018aId2jCW3DrLub','ses_d0af02e98ffeDIMuJdqgcrdMyi','assistant',21,1799407811430,1799407812405,'{"time":{"created":1799407811430,"streamed":1799407812290,"completed":1799407812328},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":603,"output":23,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f5104099001TenOhcC1jpH7zX','ses_d0af02e98ffeDIMuJdqgcrdMyi','idle',26,1799407812761,1799407812814,'{"time":{"created":1799407812761},"outcome":"succeeded"}');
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
INSERT INTO "session_v2" VALUES('ses_d0af02e98ffeDIMuJdqgcrdMyi','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,NULL,NULL,'quiet-circuit','/SCRATCH/home/shop','','A title','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,NULL,NULL,1799407784848,1799407812328,1799407803490,1799407812761,NULL,'succeeded',NULL,NULL,NULL,0);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_v2_project_idx` ON `session_v2` (`project_id`);
CREATE INDEX `session_v2_workspace_idx` ON `session_v2` (`workspace_id`);
CREATE INDEX `session_v2_parent_idx` ON `session_v2` (`parent_id`);
CREATE INDEX `session_v2_time_suspended_idx` ON `session_v2` (`time_suspended`) WHERE "session_v2"."time_suspended" is not null;
COMMIT;
