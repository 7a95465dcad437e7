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
INSERT INTO "session_message" VALUES('msg_2f50152fe0017POL3VPG1bbvHo','ses_d0afebd80ffe1B5P8YTFavQMX4','user',4,1799406854964,1799406855011,'{"time":{"created":1799406854964},"text":"Start the build","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f501a4da001Xmj47KJ129je6e','ses_d0afebd80ffe1B5P8YTFavQMX4','assistant',5,1799406855618,1799406857214,'{"time":{"created":1799406855618,"streamed":1799406856862,"completed":1799406857203},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0001_0","name":"shell","executed":false,"state":{"status":"error","input":{"command":"touch started; sleep 30"},"error":{"type":"aborted","message":"Tool execution interrupted"}},"time":{"created":1799406856490,"ran":1799406856782,"completed":1799406857189}}],"finish":"error","rawFinish":"tool_calls","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}},"error":{"type":"aborted","message":"Step interrupted"}}');
INSERT INTO "session_message" VALUES('msg_2f501ac0a001XoqykevCzckymq','ses_d0afebd80ffe1B5P8YTFavQMX4','idle',12,1799406857226,1799406857234,'{"time":{"created":1799406857226},"outcome":"interrupted"}');
INSERT INTO "session_message" VALUES('msg_2f501acc0001bI5021F1Wyw44c','ses_d0afebd80ffe1B5P8YTFavQMX4','user',15,1799406857747,1799406857748,'{"time":{"created":1799406857747},"text":"Never mind","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f501aea20018ILsx7VOCV41Mg','ses_d0afebd80ffe1B5P8YTFavQMX4','assistant',16,1799406858036,1799406858676,'{"time":{"created":1799406858036,"streamed":1799406858653,"completed":1799406858668},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f501b1d30011saYxbj3mLVVJJ','ses_d0afebd80ffe1B5P8YTFavQMX4','idle',21,1799406858707,1799406858708,'{"time":{"created":1799406858707},"outcome":"succeeded"}');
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
INSERT INTO "session_v2" VALUES('ses_d0afebd80ffe1B5P8YTFavQMX4','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,NULL,NULL,'swift-cabin','/SCRATCH/home/shop','','A title','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,1203,43,0,800,0,NULL,NULL,NULL,NULL,1799406831054,1799406858668,1799406857528,1799406858707,NULL,'succeeded',NULL,NULL,NULL,0);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_v2_project_idx` ON `session_v2` (`project_id`);
CREATE INDEX `session_v2_workspace_idx` ON `session_v2` (`workspace_id`);
CREATE INDEX `session_v2_parent_idx` ON `session_v2` (`parent_id`);
CREATE INDEX `session_v2_time_suspended_idx` ON `session_v2` (`time_suspended`) WHERE "session_v2"."time_suspended" is not null;
COMMIT;
