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
INSERT INTO "message" VALUES('msg_2f52f8925001lqsGX4LsPTzzis','ses_d0ad07a54ffeONbASAglXRavVE',1799409862949,1799409863114,'{"role":"user","time":{"created":1799409862949},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f52fcdfc001o2D5z2DZ7YmknM','ses_d0ad07a54ffeONbASAglXRavVE',1799409880572,1799409893649,'{"parentID":"msg_2f52f8925001lqsGX4LsPTzzis","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409880572,"completed":1799409893608},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f5300127001XYsus7pTFDuL6z','ses_d0ad07a54ffeONbASAglXRavVE',1799409893671,1799409894556,'{"parentID":"msg_2f52f8925001lqsGX4LsPTzzis","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":199022,"input":198600,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409893671,"completed":1799409894555},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f530049c001UNjkQcn2lICdSI','ses_d0ad07a54ffeONbASAglXRavVE',1799409894556,1799409894605,'{"role":"user","model":{"providerID":"scripted","modelID":"scripted"},"agent":"build","time":{"created":1799409894556}}');
INSERT INTO "message" VALUES('msg_2f5300519001Yvj6TcM3nfsbx4','ses_d0ad07a54ffeONbASAglXRavVE',1799409894682,1799409894977,'{"role":"assistant","parentID":"msg_2f530049c001UNjkQcn2lICdSI","mode":"compaction","agent":"compaction","summary":true,"path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409894682,"completed":1799409894962},"finish":"stop"}');
INSERT INTO "message" VALUES('msg_2f5300645001vw3YmjzJzFBaVZ','ses_d0ad07a54ffeONbASAglXRavVE',1799409894993,1799409894994,'{"role":"user","time":{"created":1799409894993},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f5300691001xhD1iQAfaoCC9k','ses_d0ad07a54ffeONbASAglXRavVE',1799409895057,1799409895473,'{"parentID":"msg_2f5300645001vw3YmjzJzFBaVZ","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1028,"input":604,"output":24,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799409895057,"completed":1799409895460},"finish":"stop"}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f52f8997001omZN4wW2LIaWT4','msg_2f52f8925001lqsGX4LsPTzzis','ses_d0ad07a54ffeONbASAglXRavVE',1799409863115,1799409863116,'{"type":"text","text":"Do it all"}');
INSERT INTO "part" VALUES('prt_2f52ffb350012cgVCwkggfi0AM','msg_2f52fcdfc001o2D5z2DZ7YmknM','ses_d0ad07a54ffeONbASAglXRavVE',1799409892149,1799409892171,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f52ffb9d0011AYSwcTLnBvMqa','msg_2f52fcdfc001o2D5z2DZ7YmknM','ses_d0ad07a54ffeONbASAglXRavVE',1799409892253,1799409893446,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"echo first"},"output":"first\n","metadata":{"output":"first\n","exit":0,"truncated":false},"title":"echo first","time":{"start":1799409892424,"end":1799409893412}}}');
INSERT INTO "part" VALUES('prt_2f5300086001dgGtNCSe55dDxT','msg_2f52fcdfc001o2D5z2DZ7YmknM','ses_d0ad07a54ffeONbASAglXRavVE',1799409893510,1799409893532,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f5300317001OZSZMjk4m3rmAD','msg_2f5300127001XYsus7pTFDuL6z','ses_d0ad07a54ffeONbASAglXRavVE',1799409894167,1799409894201,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f5300365001Oa5p6jnLPA41dG','msg_2f5300127001XYsus7pTFDuL6z','ses_d0ad07a54ffeONbASAglXRavVE',1799409894245,1799409894495,'{"type":"tool","tool":"bash","callID":"call_0002_0","state":{"status":"completed","input":{"command":"echo second"},"output":"second\n","metadata":{"output":"second\n","exit":0,"truncated":false},"title":"echo second","time":{"start":1799409894337,"end":1799409894471}}}');
INSERT INTO "part" VALUES('prt_2f5300460001BpZHKUKY5Dy3Dy','msg_2f5300127001XYsus7pTFDuL6z','ses_d0ad07a54ffeONbASAglXRavVE',1799409894496,1799409894536,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":199022,"input":198600,"output":22,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f53004cd001ZC8SRfgxqdXU7V','msg_2f530049c001UNjkQcn2lICdSI','ses_d0ad07a54ffeONbASAglXRavVE',1799409894605,1799409894606,'{"type":"compaction","auto":true,"overflow":false}');
INSERT INTO "part" VALUES('prt_2f5300591001cEaXAh1YgEynGa','msg_2f5300519001Yvj6TcM3nfsbx4','ses_d0ad07a54ffeONbASAglXRavVE',1799409894801,1799409894822,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f53005a8001Yp3qmnc9CfyFee','msg_2f5300519001Yvj6TcM3nfsbx4','ses_d0ad07a54ffeONbASAglXRavVE',1799409894824,1799409894882,'{"type":"text","text":"<summary>\n## Objective\nSummary okapi.\n</summary>","time":{"start":1799409894824,"end":1799409894864}}');
INSERT INTO "part" VALUES('prt_2f53005e3001jg4gqF5hic7gce','msg_2f5300519001Yvj6TcM3nfsbx4','ses_d0ad07a54ffeONbASAglXRavVE',1799409894883,1799409894884,'{"reason":"stop","type":"step-finish","tokens":{"total":1026,"input":603,"output":23,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
INSERT INTO "part" VALUES('prt_2f5300661001ZjvBoe7QdUVnQE','msg_2f5300645001vw3YmjzJzFBaVZ','ses_d0ad07a54ffeONbASAglXRavVE',1799409895009,1799409895010,'{"type":"text","metadata":{"compaction_continue":true},"synthetic":true,"text":"Continue if you have next steps, or stop and ask for clarification if you are unsure how to proceed.","time":{"start":1799409895009,"end":1799409895009}}');
INSERT INTO "part" VALUES('prt_2f53007a0001HpP3sgRrO9XR2S','msg_2f5300691001xhD1iQAfaoCC9k','ses_d0ad07a54ffeONbASAglXRavVE',1799409895328,1799409895346,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f53007b3001p2wJXxmNYKMMi1','msg_2f5300691001xhD1iQAfaoCC9k','ses_d0ad07a54ffeONbASAglXRavVE',1799409895347,1799409895405,'{"type":"text","text":"Model text okapi.","time":{"start":1799409895347,"end":1799409895389}}');
INSERT INTO "part" VALUES('prt_2f53007ef0012UQz7sr0tNJ0k0','msg_2f5300691001xhD1iQAfaoCC9k','ses_d0ad07a54ffeONbASAglXRavVE',1799409895407,1799409895426,'{"reason":"stop","type":"step-finish","tokens":{"total":1028,"input":604,"output":24,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0ad07a54ffeONbASAglXRavVE','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'nimble-meadow','/SCRATCH/home/shop','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,200408,90,0,1600,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799409862059,1799409895075,NULL,NULL);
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
