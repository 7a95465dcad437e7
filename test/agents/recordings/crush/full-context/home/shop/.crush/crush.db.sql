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
INSERT INTO "goose_db_version" VALUES(1,0,1,'2027-01-04 19:11:32');
INSERT INTO "goose_db_version" VALUES(2,20250424200609,1,'2027-01-04 19:11:32');
INSERT INTO "goose_db_version" VALUES(3,20250515105448,1,'2027-01-04 19:11:32');
INSERT INTO "goose_db_version" VALUES(4,20250624000000,1,'2027-01-04 19:11:32');
INSERT INTO "goose_db_version" VALUES(5,20250627000000,1,'2027-01-04 19:11:32');
INSERT INTO "goose_db_version" VALUES(6,20250810000000,1,'2027-01-04 19:11:32');
INSERT INTO "goose_db_version" VALUES(7,20250812000000,1,'2027-01-04 19:11:32');
INSERT INTO "goose_db_version" VALUES(8,20260127000000,1,'2027-01-04 19:11:32');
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
INSERT INTO "messages" VALUES('dc246295-85aa-4cf7-aabd-211b947bbd3e','b55734b4-0d49-453d-a2a4-e9ba97a25241','user','[{"type":"text","data":{"text":"\n\nDo it all"}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089892,1799089892,NULL,NULL,0);
INSERT INTO "messages" VALUES('7d258905-b394-479a-8916-3c1262e69404','b55734b4-0d49-453d-a2a4-e9ba97a25241','assistant','[{"type":"tool_call","data":{"id":"call_0001_0","name":"bash","input":"{\"command\": \"echo first\", \"description\": \"A command\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089892}}]','scripted',1799089892,1799089892,1799089892,'scripted',0);
INSERT INTO "messages" VALUES('9b6e6344-c4a6-4a73-a43a-90b1025302f3','b55734b4-0d49-453d-a2a4-e9ba97a25241','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0001_0","name":"bash","content":"first\n\n\n\u003ccwd\u003e/SCRATCH/home/shop\u003c/cwd\u003e","data":"","mime_type":"","metadata":"{\"start_time\":1799089892142,\"end_time\":1799089892243,\"output\":\"first\\n\",\"description\":\"A command\",\"working_directory\":\"/SCRATCH/home/shop\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089892,1799089892,NULL,NULL,0);
INSERT INTO "messages" VALUES('e35711d7-23dd-455a-b437-f6d88a1849bd','b55734b4-0d49-453d-a2a4-e9ba97a25241','assistant','[{"type":"tool_call","data":{"id":"call_0003_0","name":"bash","input":"{\"command\": \"echo second\", \"description\": \"A command\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089892}}]','scripted',1799089892,1799089892,1799089892,'scripted',0);
INSERT INTO "messages" VALUES('3b45c467-a270-4fb2-9821-20054a9e7ce4','b55734b4-0d49-453d-a2a4-e9ba97a25241','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0003_0","name":"bash","content":"second\n\n\n\u003ccwd\u003e/SCRATCH/home/shop\u003c/cwd\u003e","data":"","mime_type":"","metadata":"{\"start_time\":1799089892249,\"end_time\":1799089892349,\"output\":\"second\\n\",\"description\":\"A command\",\"working_directory\":\"/SCRATCH/home/shop\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089892,1799089892,NULL,NULL,0);
INSERT INTO "messages" VALUES('55e5be41-398a-48c4-b792-3c493e5530b8','b55734b4-0d49-453d-a2a4-e9ba97a25241','assistant','[{"type":"text","data":{"text":"\u003csummary\u003eSummary okapi.\u003c/summary\u003e"}},{"type":"finish","data":{"reason":"end_turn","time":1799089892}}]','scripted',1799089892,1799089892,1799089892,'openai-compat',1);
INSERT INTO "messages" VALUES('e909f746-7448-4bcb-88fb-f7b031ebb682','b55734b4-0d49-453d-a2a4-e9ba97a25241','user','[{"type":"text","data":{"text":"The previous session was interrupted because it got too long, the initial user request was: `\n\nDo it all`"}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089892,1799089892,NULL,NULL,0);
INSERT INTO "messages" VALUES('db8a6ce6-ae46-4f6b-a8e2-0bbcf96f50ce','b55734b4-0d49-453d-a2a4-e9ba97a25241','assistant','[{"type":"text","data":{"text":"Model text okapi."}},{"type":"finish","data":{"reason":"end_turn","time":1799089892}}]','scripted',1799089892,1799089892,1799089892,'scripted',0);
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
INSERT INTO "sessions" VALUES('b55734b4-0d49-453d-a2a4-e9ba97a25241',NULL,'A title',8,1404,24,0.0,1799089892,1799089892,'55e5be41-398a-48c4-b792-3c493e5530b8',NULL);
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
