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
INSERT INTO "session_message" VALUES('msg_2f50afe61001db0ol1cAe4K2Ne','ses_d0af52968ffeFKidtFi7698nYV','user',4,1799407486146,1799407486204,'{"time":{"created":1799407486146},"text":"Say hello","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f50b46ad00118kim7IlIEYTVj','ses_d0af52968ffeFKidtFi7698nYV','assistant',5,1799407486946,1799407488358,'{"time":{"created":1799407486946,"streamed":1799407488193,"completed":1799407488288},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50b4e20001tBsxK14f2vRLDb','ses_d0af52968ffeFKidtFi7698nYV','idle',10,1799407488544,1799407488595,'{"time":{"created":1799407488544},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f50b8cff001RU0N2bCgxBfaGw_4','ses_d0af48137ffe5TA3PwS4CgPnbX','user',4,1799407486146,1799407486204,'{"time":{"created":1799407486146},"text":"Say hello","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f50b8cff001RU0N2bCgxBfaGw_5','ses_d0af48137ffe5TA3PwS4CgPnbX','assistant',5,1799407486946,1799407488358,'{"time":{"created":1799407486946,"streamed":1799407488193,"completed":1799407488288},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":601,"output":21,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50b8cff001RU0N2bCgxBfaGw_10','ses_d0af48137ffe5TA3PwS4CgPnbX','idle',10,1799407488544,1799407488595,'{"time":{"created":1799407488544},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f50be707002AcV92wKvWSFqZL','ses_d0af48137ffe5TA3PwS4CgPnbX','location-switched',14,1799407527687,1799407527750,'{"time":{"created":1799407527687},"location":{"directory":"/SCRATCH/home/payroll"},"projectID":"d9cdc90f484a010ad32cdbe52d8b01ef6b0cea4c","subpath":"","previous":{"location":{"directory":"/SCRATCH/home/shop"},"projectID":"9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d","subpath":""}}');
INSERT INTO "session_message" VALUES('msg_2f50be80b001O4RPPkb2wOiUm2','ses_d0af48137ffe5TA3PwS4CgPnbX','idle',15,1799407527947,1799407528081,'{"time":{"created":1799407527947},"outcome":"succeeded"}');
INSERT INTO "session_message" VALUES('msg_2f50bf903001SAjhWd6kSaFv88','ses_d0af48137ffe5TA3PwS4CgPnbX','system',18,1799407532293,1799407532347,'{"metadata":{"notice":"instructions","instructionSources":["core/environment"]},"time":{"created":1799407532293},"text":"","description":"Instructions updated: core/environment"}');
INSERT INTO "session_message" VALUES('msg_2f50be963001eBU6RKGWcBpc78','ses_d0af48137ffe5TA3PwS4CgPnbX','user',19,1799407532385,1799407532427,'{"time":{"created":1799407532385},"text":"Go on with narwhal","files":[]}');
INSERT INTO "session_message" VALUES('msg_2f50bfb020012P0c1aqNgwZPZZ','ses_d0af48137ffe5TA3PwS4CgPnbX','assistant',20,1799407533087,1799407533968,'{"time":{"created":1799407533087,"streamed":1799407533901,"completed":1799407533939},"agent":"build","model":{"id":"scripted","providerID":"scripted"},"content":[{"type":"text","text":"Model text okapi."}],"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":602,"output":22,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2f50bffd0001gAMvJglIaTLUN0','ses_d0af48137ffe5TA3PwS4CgPnbX','idle',25,1799407534032,1799407534074,'{"time":{"created":1799407534032},"outcome":"succeeded"}');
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
INSERT INTO "session_v2" VALUES('ses_d0af52968ffeFKidtFi7698nYV','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,NULL,NULL,'quick-circuit','/SCRATCH/home/shop','','A title','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,601,21,0,400,0,NULL,NULL,NULL,NULL,1799407458309,1799407488288,1799407485591,1799407488544,NULL,'succeeded',NULL,NULL,NULL,0);
INSERT INTO "session_v2" VALUES('ses_d0af48137ffe5TA3PwS4CgPnbX','d9cdc90f484a010ad32cdbe52d8b01ef6b0cea4c',NULL,NULL,'ses_d0af52968ffeFKidtFi7698nYV','{"type":"through","messageID":"msg_2f50b4e20001tBsxK14f2vRLDb"}','calm-nebula','/SCRATCH/home/payroll','','A title (fork #1)','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.0,602,22,0,400,0,NULL,NULL,NULL,NULL,1799407504639,1799407533939,1799407531849,1799407534032,NULL,'succeeded',NULL,NULL,NULL,0);
CREATE UNIQUE INDEX `session_message_session_seq_idx` ON `session_message` (`session_id`,`seq`);
CREATE INDEX `session_message_session_type_seq_idx` ON `session_message` (`session_id`,`type`,`seq`);
CREATE INDEX `session_message_session_time_created_id_idx` ON `session_message` (`session_id`,`time_created`,`id`);
CREATE INDEX `session_message_time_created_idx` ON `session_message` (`time_created`);
CREATE INDEX `session_v2_project_idx` ON `session_v2` (`project_id`);
CREATE INDEX `session_v2_workspace_idx` ON `session_v2` (`workspace_id`);
CREATE INDEX `session_v2_parent_idx` ON `session_v2` (`parent_id`);
CREATE INDEX `session_v2_time_suspended_idx` ON `session_v2` (`time_suspended`) WHERE "session_v2"."time_suspended" is not null;
COMMIT;
