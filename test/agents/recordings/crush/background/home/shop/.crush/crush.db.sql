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
INSERT INTO "goose_db_version" VALUES(1,0,1,'2027-01-04 19:11:12');
INSERT INTO "goose_db_version" VALUES(2,20250424200609,1,'2027-01-04 19:11:12');
INSERT INTO "goose_db_version" VALUES(3,20250515105448,1,'2027-01-04 19:11:12');
INSERT INTO "goose_db_version" VALUES(4,20250624000000,1,'2027-01-04 19:11:12');
INSERT INTO "goose_db_version" VALUES(5,20250627000000,1,'2027-01-04 19:11:12');
INSERT INTO "goose_db_version" VALUES(6,20250810000000,1,'2027-01-04 19:11:12');
INSERT INTO "goose_db_version" VALUES(7,20250812000000,1,'2027-01-04 19:11:12');
INSERT INTO "goose_db_version" VALUES(8,20260127000000,1,'2027-01-04 19:11:12');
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
INSERT INTO "messages" VALUES('8e0c92c3-a34c-46d1-8294-52699e1902f6','38831423-f7b9-4376-b789-d6306e8a18e5','user','[{"type":"text","data":{"text":"\n\nStart the build"}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089872,1799089872,NULL,NULL,0);
INSERT INTO "messages" VALUES('51d0bad4-bbb1-4934-970e-cd9362e2500b','38831423-f7b9-4376-b789-d6306e8a18e5','assistant','[{"type":"tool_call","data":{"id":"call_0001_0","name":"bash","input":"{\"command\": \"sleep 2; cat notes.txt; exit 4\", \"description\": \"A command\", \"run_in_background\": true}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089873}}]','scripted',1799089872,1799089873,1799089873,'scripted',0);
INSERT INTO "messages" VALUES('fb817490-7184-4eec-b0f0-475b2e40226e','38831423-f7b9-4376-b789-d6306e8a18e5','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0001_0","name":"bash","content":"Background shell started with ID: 001\n\nUse job_output tool to view output or job_kill to terminate.","data":"","mime_type":"","metadata":"{\"start_time\":1799089872877,\"end_time\":1799089873878,\"output\":\"\",\"description\":\"A command\",\"working_directory\":\"/SCRATCH/home/shop\",\"background\":true,\"shell_id\":\"001\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089873,1799089873,NULL,NULL,0);
INSERT INTO "messages" VALUES('c76b42c4-939f-41e5-b67a-d685543bcbe2','38831423-f7b9-4376-b789-d6306e8a18e5','assistant','[{"type":"tool_call","data":{"id":"call_0003_0","name":"bash","input":"{\"command\": \"sleep 3\", \"description\": \"A command\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089876}}]','scripted',1799089873,1799089876,1799089876,'scripted',0);
INSERT INTO "messages" VALUES('c1da7663-b3bc-42d6-a366-c00bdf31c35a','38831423-f7b9-4376-b789-d6306e8a18e5','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0003_0","name":"bash","content":"no output","data":"","mime_type":"","metadata":"{\"start_time\":1799089873886,\"end_time\":1799089876987,\"output\":\"\",\"description\":\"A command\",\"working_directory\":\"/SCRATCH/home/shop\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089876,1799089876,NULL,NULL,0);
INSERT INTO "messages" VALUES('b7bd4336-8187-466a-ba4d-fc6312c90185','38831423-f7b9-4376-b789-d6306e8a18e5','assistant','[{"type":"tool_call","data":{"id":"call_0004_0","name":"job_output","input":"{\"shell_id\": \"001\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089876}}]','scripted',1799089876,1799089876,1799089876,'scripted',0);
INSERT INTO "messages" VALUES('6c0c8613-7a00-45a1-9a6f-28f17ca8e0f1','38831423-f7b9-4376-b789-d6306e8a18e5','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0004_0","name":"job_output","content":"Status: completed\n\nFile body okapi.\n\nExit code 4","data":"","mime_type":"","metadata":"{\"shell_id\":\"001\",\"command\":\"sleep 2; cat notes.txt; exit 4\",\"description\":\"A command\",\"done\":true,\"working_directory\":\"/SCRATCH/home/shop\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089876,1799089876,NULL,NULL,0);
INSERT INTO "messages" VALUES('2a71ad8f-b031-4123-8de6-1aec257c9bcd','38831423-f7b9-4376-b789-d6306e8a18e5','assistant','[{"type":"text","data":{"text":"Model text okapi."}},{"type":"finish","data":{"reason":"end_turn","time":1799089877}}]','scripted',1799089876,1799089877,1799089877,'scripted',0);
CREATE TABLE read_files (
    session_id TEXT NOT NULL CHECK (session_id != ''),
    path TEXT NOT NULL CHECK (path != ''),
    read_at INTEGER NOT NULL,  -- Unix timestamp in seconds when file was last read
    FOREIGN KEY (session_id) REFERENCES sessions (id) ON DELETE CASCADE,
    PRIMARY KEY (path, session_id)
);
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
INSERT INTO "sessions" VALUES('38831423-f7b9-4376-b789-d6306e8a18e5',NULL,'A title',8,1404,24,0.0,1799089877,1799089872,NULL,NULL);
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
