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
INSERT INTO "session_message" VALUES('msg_2f507a682001WdvtV4zdhcztuN','ses_d0af89c36ffevNjbYcTvxTKe1K','user',4,1799407254070,1799407254071,'{"time":{"created":1799407254070},"text":"Do the first job","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f507bb38001HLzt1L47va01WC','ses_d0af89c36ffevNjbYcTvxTKe1K','assistant',5,1799407254539,1799407256261,'{"time":{"created":1799407254539,"streamed":1799407255485,"completed":1799407256237},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0001_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"echo first"},"content":[{"type":"text","text":"first\n"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799407255094,"ran":1799407255311,"completed":1799407256168}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f507c387001PVlGfEbKAwUg3p','ses_d0af89c36ffevNjbYcTvxTKe1K','assistant',12,1799407256595,1799407257071,'{"time":{"created":1799407256595,"streamed":1799407256969,"completed":1799407257061},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f507c665001hy6Bz5IBhWFXEn','ses_d0af89c36ffevNjbYcTvxTKe1K','idle',17,1799407257189,1799407257212,'{"time":{"created":1799407257189},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f507fd4c0010fvTWdsLBsrt7F_4','ses_d0af81bf9ffehjxB5viBEew6j1','user',4,1799407254070,1799407254071,'{"time":{"created":1799407254070},"text":"Do the first job","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f507fd4c0010fvTWdsLBsrt7F_5','ses_d0af81bf9ffehjxB5viBEew6j1','assistant',5,1799407254539,1799407256261,'{"time":{"created":1799407254539,"streamed":1799407255485,"completed":1799407256237},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0001_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"echo first"},"content":[{"type":"text","text":"first\n"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799407255094,"ran":1799407255311,"completed":1799407256168}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f507fd4c0010fvTWdsLBsrt7F_12','ses_d0af81bf9ffehjxB5viBEew6j1','assistant',12,1799407256595,1799407257071,'{"time":{"created":1799407256595,"streamed":1799407256969,"completed":1799407257061},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f507fd4c0010fvTWdsLBsrt7F_17','ses_d0af81bf9ffehjxB5viBEew6j1','idle',17,1799407257189,1799407257212,'{"time":{"created":1799407257189},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f5081550001M0uhm9bWieQZxl','ses_d0af81bf9ffehjxB5viBEew6j1','location-switched',21,1799407277392,1799407277428,'{"time":{"created":1799407277392},"location":{"directory":"/SCRATCH/home/shop"},"projectID":"9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d","subpath":"","previous":{"location":{"directory":"/SCRATCH/home/shop"},"projectID":"9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d","subpath":""}}');
INSERT INTO "session_message" VALUES('msg_2f50815ae0017AI0UEnDQZ2LW0','ses_d0af81bf9ffehjxB5viBEew6j1','idle',22,1799407277486,1799407277495,'{"time":{"created":1799407277486},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f5081626001C1hzPBw2QkGtVr','ses_d0af81bf9ffehjxB5viBEew6j1','user',25,1799407277919,1799407277941,'{"time":{"created":1799407277919},"text":"Go on","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f50817ff001tHoPK5VgWXkHYC','ses_d0af81bf9ffehjxB5viBEew6j1','assistant',26,1799407278213,1799407278892,'{"time":{"created":1799407278213,"streamed":1799407278838,"completed":1799407278878},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":603,"output":23,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f5081b43001zQ6c7W8pBFRr5O','ses_d0af81bf9ffehjxB5viBEew6j1','idle',31,1799407278915,1799407278934,'{"time":{"created":1799407278915},"outcome":"succeeded"}');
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
INSERT INTO "session_v2" VALUES('ses_d0af89c36ffevNjbYcTvxTKe1K','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,NULL,NULL,'jolly-cactus','/SCRATCH/home/shop','','A title','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,1203,43,0,800,0,NULL,NULL,NULL,NULL,1799407232985,1799407257061,1799407253822,1799407257189,NULL,'succeeded',NULL,NULL,NULL,0);
INSERT INTO "session_v2" VALUES('ses_d0af81bf9ffehjxB5viBEew6j1','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'ses_d0af89c36ffevNjbYcTvxTKe1K','{"type":"through","messageID":"msg_2f507c665001hy6Bz5IBhWFXEn"}','curious-canyon','/SCRATCH/home/shop','','A title (fork #1)','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,603,23,0,400,0,NULL,NULL,NULL,NULL,1799407271244,1799407278878,1799407277733,1799407278915,NULL,'succeeded',NULL,NULL,NULL,0);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_v2_project_idx` ON `session_v2` (`project_id`);
CREATE INDEX `session_v2_workspace_idx` ON `session_v2` (`workspace_id`);
CREATE INDEX `session_v2_parent_idx` ON `session_v2` (`parent_id`);
CREATE INDEX `session_v2_time_suspended_idx` ON `session_v2` (`time_suspended`) WHERE "session_v2"."time_suspended" is not null;
COMMIT;
