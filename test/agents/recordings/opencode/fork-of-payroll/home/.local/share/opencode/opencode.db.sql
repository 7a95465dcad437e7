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
INSERT INTO "session_message" VALUES('msg_2f50a332d0010zxZJGXMDTyUmc','ses_d0af5d742ffe5RgN3iJMCm4H7w','user',4,1799407427499,1799407427532,'{"time":{"created":1799407427499},"text":"Do the narwhal job","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f50a605c0014PoaftzVYBMLy7','ses_d0af5d742ffe5RgN3iJMCm4H7w','assistant',5,1799407427771,1799407428538,'{"time":{"created":1799407427771,"streamed":1799407428293,"completed":1799407428508},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0001_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"echo narwhal"},"content":[{"type":"text","text":"narwhal\n"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799407428129,"ran":1799407428257,"completed":1799407428457}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50a648c001r0Xew5spRurZAd','ses_d0af5d742ffe5RgN3iJMCm4H7w','assistant',12,1799407428871,1799407429488,'{"time":{"created":1799407428871,"streamed":1799407429450,"completed":1799407429480},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50a678000189RaxJ2lxaq11G','ses_d0af5d742ffe5RgN3iJMCm4H7w','idle',17,1799407429504,1799407429530,'{"time":{"created":1799407429504},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f50a95f4001iGppb9eDv9xWE3_4','ses_d0af58301ffeIEva45ZiqQ3aA3','user',4,1799407427499,1799407427532,'{"time":{"created":1799407427499},"text":"Do the narwhal job","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f50a95f4001iGppb9eDv9xWE3_5','ses_d0af58301ffeIEva45ZiqQ3aA3','assistant',5,1799407427771,1799407428538,'{"time":{"created":1799407427771,"streamed":1799407428293,"completed":1799407428508},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"tool","id":"call_0001_0","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"echo narwhal"},"content":[{"type":"text","text":"narwhal\n"}],"metadata":{"status":"completed","truncated":false,"exit":0}},"time":{"created":1799407428129,"ran":1799407428257,"completed":1799407428457}}],"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50a95f4001iGppb9eDv9xWE3_12','ses_d0af58301ffeIEva45ZiqQ3aA3','assistant',12,1799407428871,1799407429488,'{"time":{"created":1799407428871,"streamed":1799407429450,"completed":1799407429480},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50a95f4001iGppb9eDv9xWE3_17','ses_d0af58301ffeIEva45ZiqQ3aA3','idle',17,1799407429504,1799407429530,'{"time":{"created":1799407429504},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f50ab0e30024EzaaOmOhtqXyF','ses_d0af58301ffeIEva45ZiqQ3aA3','location-switched',21,1799407448291,1799407448318,'{"time":{"created":1799407448291},"location":{"directory":"/SCRATCH/home/shop"},"projectID":"9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d","subpath":"","previous":{"location":{"directory":"/SCRATCH/home/payroll"},"projectID":"d9cdc90f484a010ad32cdbe52d8b01ef6b0cea4c","subpath":""}}');
INSERT INTO "session_message" VALUES('msg_2f50ab1320011uv1gVTVX2Kz0W','ses_d0af58301ffeIEva45ZiqQ3aA3','idle',22,1799407448380,1799407448394,'{"time":{"created":1799407448380},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f50abcc0001AI8znNO4404btW','ses_d0af58301ffeIEva45ZiqQ3aA3','system',25,1799407451328,1799407451345,'{"metadata":{"notice":"instructions","instructionSources":["core/environment"]},"time":{"created":1799407451328},"text":"","description":"Instructions updated: core/environment"}');
INSERT INTO "session_message" VALUES('msg_2f50ab1b2001okbdgrgOsvCIcg','ses_d0af58301ffeIEva45ZiqQ3aA3','user',26,1799407451348,1799407451375,'{"time":{"created":1799407451348},"text":"Go on","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f50abd92001Ac0AzEKAlyrTgp','ses_d0af58301ffeIEva45ZiqQ3aA3','assistant',27,1799407451656,1799407452039,'{"time":{"created":1799407451656,"streamed":1799407452020,"completed":1799407452038},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":603,"output":23,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50abfac001MxA9h5Pf4qopLR','ses_d0af58301ffeIEva45ZiqQ3aA3','idle',32,1799407452076,1799407452110,'{"time":{"created":1799407452076},"outcome":"succeeded"}');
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
INSERT INTO "session_v2" VALUES('ses_d0af5d742ffe5RgN3iJMCm4H7w','d9cdc90f484a010ad32cdbe52d8b01ef6b0cea4c',NULL,NULL,NULL,NULL,'jolly-eagle','/SCRATCH/home/payroll','','A title','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,1203,43,0,800,0,NULL,NULL,NULL,NULL,1799407414210,1799407429480,1799407427299,1799407429504,NULL,'succeeded',NULL,NULL,NULL,0);
INSERT INTO "session_v2" VALUES('ses_d0af58301ffeIEva45ZiqQ3aA3','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'ses_d0af5d742ffe5RgN3iJMCm4H7w','{"type":"through","messageID":"msg_2f50a678000189RaxJ2lxaq11G"}','brave-sailor','/SCRATCH/home/shop','','A title (fork #1)','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,603,23,0,400,0,NULL,NULL,NULL,NULL,1799407441396,1799407452038,1799407451184,1799407452076,NULL,'succeeded',NULL,NULL,NULL,0);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_v2_project_idx` ON `session_v2` (`project_id`);
CREATE INDEX `session_v2_workspace_idx` ON `session_v2` (`workspace_id`);
CREATE INDEX `session_v2_parent_idx` ON `session_v2` (`parent_id`);
CREATE INDEX `session_v2_time_suspended_idx` ON `session_v2` (`time_suspended`) WHERE "session_v2"."time_suspended" is not null;
COMMIT;
