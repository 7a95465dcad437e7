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
INSERT INTO "message" VALUES('msg_2f514bed1001bedTDF0Wyn36b0','ses_d0aeb472effeg1x0uiEIgVRH0e',1799408107285,1799408107500,'{"role":"user","time":{"created":1799408107285},"agent":"build","model":{"providerID":"scripted","modelID":"scripted"}}');
INSERT INTO "message" VALUES('msg_2f5153a06001J5sDxFRW9QdVhT','ses_d0aeb472effeg1x0uiEIgVRH0e',1799408138758,1799408157244,'{"parentID":"msg_2f514bed1001bedTDF0Wyn36b0","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"modelID":"scripted","providerID":"scripted","time":{"created":1799408138758,"completed":1799408157224},"finish":"tool-calls"}');
INSERT INTO "message" VALUES('msg_2f51582bd001CKlEWwea3juuBb','ses_d0aeb472effeg1x0uiEIgVRH0e',1799408157373,1799408158268,'{"parentID":"msg_2f514bed1001bedTDF0Wyn36b0","role":"assistant","mode":"build","agent":"build","path":{"cwd":"/SCRATCH/home/shop","root":"/SCRATCH/home/shop"},"cost":0,"tokens":{"input":0,"output":0,"reasoning":0,"cache":{"read":0,"write":0}},"modelID":"scripted","providerID":"scripted","time":{"created":1799408157373,"completed":1799408158266},"error":{"name":"APIError","data":{"message":"scripted failure","statusCode":400,"isRetryable":false,"responseHeaders":{"content-length":"80","content-type":"application/json","date":"Fri, 08 Jan 2027 11:35:58 GMT","server":"BaseHTTP Python/3.15.1"},"responseBody":"{\"type\": \"error\", \"error\": {\"type\": \"api_error\", \"message\": \"scripted failure\"}}","metadata":{"url":"http://127.0.0.1:40693/v1/chat/completions"}}}}');
CREATE TABLE `part` (
          `id` text PRIMARY KEY,
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_part_message_id_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `message`(`id`) ON DELETE CASCADE
        );
INSERT INTO "part" VALUES('prt_2f514bfb1001HbSyFoyqAMHhMI','msg_2f514bed1001bedTDF0Wyn36b0','ses_d0aeb472effeg1x0uiEIgVRH0e',1799408107541,1799408107628,'{"type":"text","text":"Say hello"}');
INSERT INTO "part" VALUES('prt_2f5157733001waPx59PQFJxtuC','msg_2f5153a06001J5sDxFRW9QdVhT','ses_d0aeb472effeg1x0uiEIgVRH0e',1799408154419,1799408154467,'{"type":"step-start"}');
INSERT INTO "part" VALUES('prt_2f51577cb001BpAkrzcwdyy5NM','msg_2f5153a06001J5sDxFRW9QdVhT','ses_d0aeb472effeg1x0uiEIgVRH0e',1799408154571,1799408156850,'{"type":"tool","tool":"bash","callID":"call_0001_0","state":{"status":"completed","input":{"command":"echo first"},"output":"first\n","metadata":{"output":"first\n","exit":0,"truncated":false},"title":"echo first","time":{"start":1799408154829,"end":1799408156753}}}');
INSERT INTO "part" VALUES('prt_2f515814b0019NFiQx9brB5C17','msg_2f5153a06001J5sDxFRW9QdVhT','ses_d0aeb472effeg1x0uiEIgVRH0e',1799408157004,1799408157145,'{"reason":"tool-calls","type":"step-finish","tokens":{"total":1022,"input":601,"output":21,"reasoning":0,"cache":{"write":0,"read":400}},"cost":0}');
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
INSERT INTO "session" VALUES('ses_d0aeb472effeg1x0uiEIgVRH0e','9fdf14a2036b2bb648ad8764b5eaf82a0ab2a33d',NULL,NULL,'nimble-comet','/SCRATCH/home/shop','','A title','1.19.6',NULL,0,0,0,NULL,NULL,0.0,601,21,0,400,0,NULL,NULL,'build','{"id":"scripted","providerID":"scripted","variant":"default"}',1799408105682,1799408157510,NULL,NULL);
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
