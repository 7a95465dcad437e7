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
INSERT INTO "message" VALUES('msg_2f51d0211001tYFU2cu6Kb4Xru','ses_d0ae305ccffeV3O35eLqfhSWYa',1799408648721,1799408649161,'{"role":"user","time":{"created":1799408648721},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f51daa200016Cr7M5tVnKDcGF','ses_d0ae305ccffeV3O35eLqfhSWYa',1799408691807,1799408732107,'{"parentID":"msg_2f51d0211001tYFU2cu6Kb4Xru","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/payroll","root":"/SCRATCH/home/payroll"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799408691807,"completed":1799408732044},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f51e4814001kZvbUeXwwFSqDw','ses_d0ae305ccffeV3O35eLqfhSWYa',1799408732180,1799408736257,'{"parentID":"msg_2f51d0211001tYFU2cu6Kb4Xru","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/payroll","root":"/SCRATCH/home/payroll"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799408732180,"completed":1799408736166},"finish":"stop"}');
INSERT INTO "message" VALUES('msg_2f51f88bc001HVNoOl4WhW7PI3','ses_d0ae0792effep5NtKnfLJqP9NC',1799408648721,1799408814458,'{"role":"user","time":{"created":1799408648721},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f51f8aae001XgZ5BVYPvdAi4s','ses_d0ae0792effep5NtKnfLJqP9NC',1799408691807,1799408814820,'{"parentID":"msg_2f51f88bc001HVNoOl4WhW7PI3","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/payroll","root":"/SCRATCH/home/payroll"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799408691807,"completed":1799408732044},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f51f8ddb001SfG436CaZX6M63','ses_d0ae0792effep5NtKnfLJqP9NC',1799408732180,1799408815734,'{"parentID":"msg_2f51f88bc001HVNoOl4WhW7PI3","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/payroll","root":"/SCRATCH/home/payroll"},"cost":0,"tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799408732180,"completed":1799408736166},"finish":"stop"}');
INSERT INTO "message" VALUES('msg_2f51fc30e001XnljuEFmkPTQX4','ses_d0ae0792effep5NtKnfLJqP9NC',1799408829198,1799408829997,'{"role":"user","time":{"created":1799408829198},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f5211b9c001FHAT6XZszQOdzg','ses_d0ae0792effep5NtKnfLJqP9NC',1799408917405,1799408980659,'{"parentID":"msg_2f51fc30e001XnljuEFmkPTQX4","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/payroll","root":"/SCRATCH/home/payroll"},"cost":0,"tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799408917405,"completed":1799408980553},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f51d03110015q30z0MdLopUFv','msg_2f51d0211001tYFU2cu6Kb4Xru','ses_d0ae305ccffeV3O35eLqfhSWYa',1799408649163,1799408649275,'{"type":"text","text":"Do the narwhal job"}');
INSERT INTO "part" VALUES('prt_2f51e311f001LJJNV8LO7mSdjy','msg_2f51daa200016Cr7M5tVnKDcGF','ses_d0ae305ccffeV3O35eLqfhSWYa',1799408726304,1799408726474,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f51e323e001jUoFNAa6I7oPwb','msg_2f51daa200016Cr7M5tVnKDcGF','ses_d0ae305ccffeV3O35eLqfhSWYa',1799408726590,1799408731691,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"echo narwhal"},"output":"narwhal\n","metadata":{"output":"narwhal\n","exit":0,"truncated":false},"title":"echo narwhal","time":{"start":1799408727163,"end":1799408731618}}}');
INSERT INTO "part" VALUES('prt_2f51e46cf001ku36ACAcf38TwY','msg_2f51daa200016Cr7M5tVnKDcGF','ses_d0ae305ccffeV3O35eLqfhSWYa',1799408731855,1799408731856,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f51e5428001hB4ZfvF9ta681R','msg_2f51e4814001kZvbUeXwwFSqDw','ses_d0ae305ccffeV3O35eLqfhSWYa',1799408735272,1799408735437,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f51e5539001rQ312qmf7omvj7','msg_2f51e4814001kZvbUeXwwFSqDw','ses_d0ae305ccffeV3O35eLqfhSWYa',1799408735545,1799408735870,'{"type":"text","text":"Model text okapi.","time":{"start":1799408735545,"end":1799408735826}}');
INSERT INTO "part" VALUES('prt_2f51e56d6001etLUjZc7W1aS2K','msg_2f51e4814001kZvbUeXwwFSqDw','ses_d0ae305ccffeV3O35eLqfhSWYa',1799408735959,1799408735960,'{"reason":"stop","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f51f897c001tkEm6n512MVXX1','msg_2f51f88bc001HVNoOl4WhW7PI3','ses_d0ae0792effep5NtKnfLJqP9NC',1799408814531,1799408814668,'{"type":"text","text":"Do the narwhal job"}');
INSERT INTO "part" VALUES('prt_2f51f8b43001gCvIrroygVxVY1','msg_2f51f8aae001XgZ5BVYPvdAi4s','ses_d0ae0792effep5NtKnfLJqP9NC',1799408814915,1799408815073,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f51f8c19001HnLGiyRBcr7WbZ','msg_2f51f8aae001XgZ5BVYPvdAi4s','ses_d0ae0792effep5NtKnfLJqP9NC',1799408815130,1799408815250,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"echo narwhal"},"output":"narwhal\n","metadata":{"output":"narwhal\n","exit":0,"truncated":false},"title":"echo narwhal","time":{"start":1799408727163,"end":1799408731618}}}');
INSERT INTO "part" VALUES('prt_2f51f8cc00012DvKwMZNWEkhnX','msg_2f51f8aae001XgZ5BVYPvdAi4s','ses_d0ae0792effep5NtKnfLJqP9NC',1799408815296,1799408815392,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f51f8e78001popxauI2Y1mgeo','msg_2f51f8ddb001SfG436CaZX6M63','ses_d0ae0792effep5NtKnfLJqP9NC',1799408815736,1799408815821,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f51f8ece001eXMH473FLwdFpE','msg_2f51f8ddb001SfG436CaZX6M63','ses_d0ae0792effep5NtKnfLJqP9NC',1799408815822,1799408815824,'{"type":"text","text":"Model text okapi.","time":{"start":1799408735545,"end":1799408735826}}');
INSERT INTO "part" VALUES('prt_2f51f8ed0001Vm2NZLWlJ3rdvj','msg_2f51f8ddb001SfG436CaZX6M63','ses_d0ae0792effep5NtKnfLJqP9NC',1799408815824,1799408816074,'{"reason":"stop","type":"step-finish","tokens":{"total":1024,"input":602,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f51fc570001yOIidvoPbf5AYc','msg_2f51fc30e001XnljuEFmkPTQX4','ses_d0ae0792effep5NtKnfLJqP9NC',1799408829999,1799408830114,'{"type":"text","text":"Go on"}');
INSERT INTO "part" VALUES('prt_2f5220cf7001VAoBLDa3BOaZVg','msg_2f5211b9c001FHAT6XZszQOdzg','ses_d0ae0792effep5NtKnfLJqP9NC',1799408979195,1799408979250,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5220ddc001y6JkR8QUYPqtMI','msg_2f5211b9c001FHAT6XZszQOdzg','ses_d0ae0792effep5NtKnfLJqP9NC',1799408979420,1799408979939,'{"type":"text","text":"Model text okapi.","time":{"start":1799408979420,"end":1799408979840}}');
INSERT INTO "part" VALUES('prt_2f522108b001T2RkeGZEQ3BrOa','msg_2f5211b9c001FHAT6XZszQOdzg','ses_d0ae0792effep5NtKnfLJqP9NC',1799408980107,1799408980108,'{"reason":"stop","type":"step-finish","tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0ae305ccffeV3O35eLqfhSWYa','d9cdc90f484a010ad32cdbe52d8b01ef6b0cea4c',NULL,NULL,'cosmic-lagoon','/SCRATCH/home/payroll','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,1203,43,0,800,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799408646707,1799408733262,NULL,NULL);
INSERT INTO "session" VALUES('ses_d0ae0792effep5NtKnfLJqP9NC','d9cdc90f484a010ad32cdbe52d8b01ef6b0cea4c',NULL,NULL,'tidy-cabin','/SCRATCH/home/payroll','','A title (fork #1)','1.19.6',NULL,0,0,0,NULL,NULL,0.0,1806,66,0,1200,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799408813778,1799408981115,NULL,NULL);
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
