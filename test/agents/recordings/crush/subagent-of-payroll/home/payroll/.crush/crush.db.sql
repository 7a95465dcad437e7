PRAGMA journal_mode = wal;
BEGIN TRANSACTION;
CREATE TABLE files (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL,
    path TEXT NOT NULL,
    content TEXT NOT NULL,
    version INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,  -- Unix timestamp in milliseconds
    updated_at INTEGER NOT NULL,  -- Unix timestamp in milliseconds
    FOREIGN KEY (session_id) REFERENCES sessions (id) ON DELETE CASCADE,
    UNIQUE(path, session_id, version)
);
CREATE TABLE goose_db_version (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "goose_db_version" VALUES(1,0,1,'2027-01-04 19:11:35');
INSERT INTO "goose_db_version" VALUES(2,20250424200609,1,'2027-01-04 19:11:35');
INSERT INTO "goose_db_version" VALUES(3,20250515105448,1,'2027-01-04 19:11:35');
INSERT INTO "goose_db_version" VALUES(4,20250624000000,1,'2027-01-04 19:11:35');
INSERT INTO "goose_db_version" VALUES(5,20250627000000,1,'2027-01-04 19:11:35');
INSERT INTO "goose_db_version" VALUES(6,20250810000000,1,'2027-01-04 19:11:35');
INSERT INTO "goose_db_version" VALUES(7,20250812000000,1,'2027-01-04 19:11:35');
INSERT INTO "goose_db_version" VALUES(8,20260127000000,1,'2027-01-04 19:11:35');
CREATE TABLE messages (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL,
    role TEXT NOT NULL,
    parts TEXT NOT NULL default '[]',
    model TEXT,
    created_at INTEGER NOT NULL,  -- Unix timestamp in milliseconds
    updated_at INTEGER NOT NULL,  -- Unix timestamp in milliseconds
    finished_at INTEGER, provider TEXT, is_summary_message INTEGER DEFAULT 0 NOT NULL,  -- Unix timestamp in milliseconds
    FOREIGN KEY (session_id) REFERENCES sessions (id) ON DELETE CASCADE
);
INSERT INTO "messages" VALUES('bac259ee-24a1-45c6-8197-291e4c8ecb5c','67f8704e-610f-4839-a14a-5a361a0a2c3b','user','[{"type":"text","data":{"text":"\n\nGet help with narwhal"}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089895,1799089895,NULL,NULL,0);
INSERT INTO "messages" VALUES('14f91ca6-42cc-45ed-9de2-b6dccaca905a','67f8704e-610f-4839-a14a-5a361a0a2c3b','assistant','[{"type":"tool_call","data":{"id":"call_0002_0","name":"bash","input":"{\"command\": \"cd ../shop\", \"description\": \"A command\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089895}}]','scripted',1799089895,1799089895,1799089895,'scripted',0);
INSERT INTO "messages" VALUES('d59ba7c1-9d33-4213-80a0-571cbb3d470d','67f8704e-610f-4839-a14a-5a361a0a2c3b','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0002_0","name":"bash","content":"no output","data":"","mime_type":"","metadata":"{\"start_time\":1799089895572,\"end_time\":1799089895672,\"output\":\"\",\"description\":\"A command\",\"working_directory\":\"/SCRATCH/home/payroll\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089895,1799089895,NULL,NULL,0);
INSERT INTO "messages" VALUES('c2abba3c-29a8-45da-b311-e019de22d707','67f8704e-610f-4839-a14a-5a361a0a2c3b','assistant','[{"type":"tool_call","data":{"id":"call_0003_0","name":"agent","input":"{\"prompt\": \"Count the lines, okapi.\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089895}}]','scripted',1799089895,1799089895,1799089895,'scripted',0);
INSERT INTO "messages" VALUES('a43ebb23-b706-407f-b73d-b84f87142ab0','c2abba3c-29a8-45da-b311-e019de22d707$$call_0003_0','user','[{"type":"text","data":{"text":"Count the lines, okapi."}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089895,1799089895,NULL,NULL,0);
INSERT INTO "messages" VALUES('469381c6-8576-46c8-9641-a81c8fe8d4b2','c2abba3c-29a8-45da-b311-e019de22d707$$call_0003_0','assistant','[{"type":"tool_call","data":{"id":"call_0005_0","name":"view","input":"{\"file_path\": \"/SCRATCH/home/shop/notes.txt\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089895}}]','scripted',1799089895,1799089895,1799089895,'scripted',0);
INSERT INTO "messages" VALUES('37d9a581-113e-4e50-8b59-3243384edb22','c2abba3c-29a8-45da-b311-e019de22d707$$call_0003_0','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0005_0","name":"view","content":"\u003cfile\u003e\n     1|File body okapi.\n\u003c/file\u003e\n","data":"","mime_type":"","metadata":"{\"file_path\":\"/SCRATCH/home/shop/notes.txt\",\"content\":\"File body okapi.\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089895,1799089895,NULL,NULL,0);
INSERT INTO "messages" VALUES('e25c953e-4b6b-42be-888f-648b7e871472','c2abba3c-29a8-45da-b311-e019de22d707$$call_0003_0','assistant','[{"type":"text","data":{"text":"Model text okapi."}},{"type":"finish","data":{"reason":"end_turn","time":1799089895}}]','scripted',1799089895,1799089895,1799089895,'scripted',0);
INSERT INTO "messages" VALUES('c97091b9-7300-4e0f-856e-5549a35eabdd','67f8704e-610f-4839-a14a-5a361a0a2c3b','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0003_0","name":"agent","content":"Model text okapi.","data":"","mime_type":"","metadata":"","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089895,1799089895,NULL,NULL,0);
INSERT INTO "messages" VALUES('19bd1b05-5b9c-4652-bb54-71b78cb7c30f','67f8704e-610f-4839-a14a-5a361a0a2c3b','assistant','[{"type":"text","data":{"text":"Model text okapi."}},{"type":"finish","data":{"reason":"end_turn","time":1799089895}}]','scripted',1799089895,1799089895,1799089895,'scripted',0);
CREATE TABLE read_files (
    session_id TEXT NOT NULL CHECK (session_id != ''),
    path TEXT NOT NULL CHECK (path != ''),
    read_at INTEGER NOT NULL,  -- Unix timestamp in seconds when file was last read
    FOREIGN KEY (session_id) REFERENCES sessions (id) ON DELETE CASCADE,
    PRIMARY KEY (path, session_id)
);
INSERT INTO "read_files" VALUES('c2abba3c-29a8-45da-b311-e019de22d707$$call_0003_0','../shop/notes.txt',1799089895);
CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    parent_session_id TEXT,
    title TEXT NOT NULL,
    message_count INTEGER NOT NULL DEFAULT 0 CHECK (message_count >= 0),
    prompt_tokens  INTEGER NOT NULL DEFAULT 0 CHECK (prompt_tokens >= 0),
    completion_tokens  INTEGER NOT NULL DEFAULT 0 CHECK (completion_tokens>= 0),
    cost REAL NOT NULL DEFAULT 0.0 CHECK (cost >= 0.0),
    updated_at INTEGER NOT NULL,  -- Unix timestamp in milliseconds
    created_at INTEGER NOT NULL   -- Unix timestamp in milliseconds
, summary_message_id TEXT, todos TEXT);
INSERT INTO "sessions" VALUES('67f8704e-610f-4839-a14a-5a361a0a2c3b',NULL,'A title',6,1403,23,0.0,1799089895,1799089895,NULL,NULL);
INSERT INTO "sessions" VALUES('c2abba3c-29a8-45da-b311-e019de22d707$$call_0003_0','67f8704e-610f-4839-a14a-5a361a0a2c3b','A title',4,1405,25,0.0,1799089895,1799089895,NULL,NULL);
CREATE TRIGGER update_sessions_updated_at
AFTER UPDATE ON sessions
BEGIN
UPDATE sessions SET updated_at = strftime('%s', 'now')
WHERE id = new.id;
END;
CREATE INDEX idx_files_session_id ON files (session_id);
CREATE INDEX idx_files_path ON files (path);
CREATE TRIGGER update_files_updated_at
AFTER UPDATE ON files
BEGIN
UPDATE files SET updated_at = strftime('%s', 'now')
WHERE id = new.id;
END;
CREATE INDEX idx_messages_session_id ON messages (session_id);
CREATE TRIGGER update_messages_updated_at
AFTER UPDATE ON messages
BEGIN
UPDATE messages SET updated_at = strftime('%s', 'now')
WHERE id = new.id;
END;
CREATE TRIGGER update_session_message_count_on_insert
AFTER INSERT ON messages
BEGIN
UPDATE sessions SET
    message_count = message_count + 1
WHERE id = new.session_id;
END;
CREATE TRIGGER update_session_message_count_on_delete
AFTER DELETE ON messages
BEGIN
UPDATE sessions SET
    message_count = message_count - 1
WHERE id = old.session_id;
END;
CREATE INDEX idx_sessions_created_at ON sessions (created_at);
CREATE INDEX idx_messages_created_at ON messages (created_at);
CREATE INDEX idx_files_created_at ON files (created_at);
CREATE INDEX idx_read_files_session_id ON read_files (session_id);
CREATE INDEX idx_read_files_path ON read_files (path);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('goose_db_version',8);
COMMIT;
