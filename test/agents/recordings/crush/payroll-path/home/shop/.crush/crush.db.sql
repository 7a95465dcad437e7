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
INSERT INTO "goose_db_version" VALUES(1,0,1,'2027-01-04 19:11:34');
INSERT INTO "goose_db_version" VALUES(2,20250424200609,1,'2027-01-04 19:11:34');
INSERT INTO "goose_db_version" VALUES(3,20250515105448,1,'2027-01-04 19:11:34');
INSERT INTO "goose_db_version" VALUES(4,20250624000000,1,'2027-01-04 19:11:34');
INSERT INTO "goose_db_version" VALUES(5,20250627000000,1,'2027-01-04 19:11:34');
INSERT INTO "goose_db_version" VALUES(6,20250810000000,1,'2027-01-04 19:11:34');
INSERT INTO "goose_db_version" VALUES(7,20250812000000,1,'2027-01-04 19:11:34');
INSERT INTO "goose_db_version" VALUES(8,20260127000000,1,'2027-01-04 19:11:34');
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
INSERT INTO "messages" VALUES('f8c16921-20bb-4040-9f18-128778568ee6','49cbe786-5c12-45ed-bcaa-a95219a667c6','user','[{"type":"text","data":{"text":"\n\nLook next door"}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089895,1799089895,NULL,NULL,0);
INSERT INTO "messages" VALUES('04bd325b-d94c-41ec-91bb-f8507f1779a0','49cbe786-5c12-45ed-bcaa-a95219a667c6','assistant','[{"type":"tool_call","data":{"id":"call_0001_0","name":"view","input":"{\"file_path\": \"/SCRATCH/home/payroll/narwhal.txt\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089895}}]','scripted',1799089895,1799089895,1799089895,'scripted',0);
INSERT INTO "messages" VALUES('be44e375-01f1-435d-a15c-080ddc74f631','49cbe786-5c12-45ed-bcaa-a95219a667c6','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0001_0","name":"view","content":"\u003cfile\u003e\n     1|File body okapi.\n\u003c/file\u003e\n","data":"","mime_type":"","metadata":"{\"file_path\":\"/SCRATCH/home/payroll/narwhal.txt\",\"content\":\"File body okapi.\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089895,1799089895,NULL,NULL,0);
INSERT INTO "messages" VALUES('390ac20d-1845-42ea-8b91-621804bee35c','49cbe786-5c12-45ed-bcaa-a95219a667c6','assistant','[{"type":"tool_call","data":{"id":"call_0003_0","name":"bash","input":"{\"command\": \"wc -l ../payroll/narwhal.txt\", \"description\": \"A command\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089895}}]','scripted',1799089895,1799089895,1799089895,'scripted',0);
INSERT INTO "messages" VALUES('49dc4d71-0860-4390-85ee-4526a074abd4','49cbe786-5c12-45ed-bcaa-a95219a667c6','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0003_0","name":"bash","content":"1 ../payroll/narwhal.txt\n\n\n\u003ccwd\u003e/SCRATCH/home/shop\u003c/cwd\u003e","data":"","mime_type":"","metadata":"{\"start_time\":1799089895025,\"end_time\":1799089895126,\"output\":\"1 ../payroll/narwhal.txt\\n\",\"description\":\"A command\",\"working_directory\":\"/SCRATCH/home/shop\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089895,1799089895,NULL,NULL,0);
INSERT INTO "messages" VALUES('dee8f242-9174-40ac-9056-555fa533edbe','49cbe786-5c12-45ed-bcaa-a95219a667c6','assistant','[{"type":"tool_call","data":{"id":"call_0004_0","name":"bash","input":"{\"command\": \"cd ../payroll \u0026\u0026 echo narwhal \u0026\u0026 cd ../shop\", \"description\": \"A command\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089895}}]','scripted',1799089895,1799089895,1799089895,'scripted',0);
INSERT INTO "messages" VALUES('3ee0c00b-3ba9-4c45-a4df-f4c6cdfc9034','49cbe786-5c12-45ed-bcaa-a95219a667c6','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0004_0","name":"bash","content":"narwhal\n\n\n\u003ccwd\u003e/SCRATCH/home/shop\u003c/cwd\u003e","data":"","mime_type":"","metadata":"{\"start_time\":1799089895133,\"end_time\":1799089895233,\"output\":\"narwhal\\n\",\"description\":\"A command\",\"working_directory\":\"/SCRATCH/home/shop\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089895,1799089895,NULL,NULL,0);
INSERT INTO "messages" VALUES('a9569a57-cd82-4728-b559-f6d4b90e6e0d','49cbe786-5c12-45ed-bcaa-a95219a667c6','assistant','[{"type":"tool_call","data":{"id":"call_0005_0","name":"bash","input":"{\"command\": \"echo back\", \"description\": \"A command\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089895}}]','scripted',1799089895,1799089895,1799089895,'scripted',0);
INSERT INTO "messages" VALUES('a0805b59-f9f5-4001-9fd2-587eaaf1e935','49cbe786-5c12-45ed-bcaa-a95219a667c6','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0005_0","name":"bash","content":"back\n\n\n\u003ccwd\u003e/SCRATCH/home/shop\u003c/cwd\u003e","data":"","mime_type":"","metadata":"{\"start_time\":1799089895239,\"end_time\":1799089895339,\"output\":\"back\\n\",\"description\":\"A command\",\"working_directory\":\"/SCRATCH/home/shop\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089895,1799089895,NULL,NULL,0);
INSERT INTO "messages" VALUES('cf775df8-5a2d-47c3-a0e0-e93af082b406','49cbe786-5c12-45ed-bcaa-a95219a667c6','assistant','[{"type":"text","data":{"text":"Model text okapi."}},{"type":"finish","data":{"reason":"end_turn","time":1799089895}}]','scripted',1799089895,1799089895,1799089895,'scripted',0);
CREATE TABLE read_files (
    session_id TEXT NOT NULL CHECK (session_id != ''),
    path TEXT NOT NULL CHECK (path != ''),
    read_at INTEGER NOT NULL,  -- Unix timestamp in seconds when file was last read
    FOREIGN KEY (session_id) REFERENCES sessions (id) ON DELETE CASCADE,
    PRIMARY KEY (path, session_id)
);
INSERT INTO "read_files" VALUES('49cbe786-5c12-45ed-bcaa-a95219a667c6','../payroll/narwhal.txt',1799089895);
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
INSERT INTO "sessions" VALUES('49cbe786-5c12-45ed-bcaa-a95219a667c6',NULL,'A title',10,1405,25,0.0,1799089895,1799089894,NULL,NULL);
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
