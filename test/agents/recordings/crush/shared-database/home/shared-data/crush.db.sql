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
INSERT INTO "goose_db_version" VALUES(1,0,1,'2027-01-04 19:05:34');
INSERT INTO "goose_db_version" VALUES(2,20250424200609,1,'2027-01-04 19:05:34');
INSERT INTO "goose_db_version" VALUES(3,20250515105448,1,'2027-01-04 19:05:34');
INSERT INTO "goose_db_version" VALUES(4,20250624000000,1,'2027-01-04 19:05:34');
INSERT INTO "goose_db_version" VALUES(5,20250627000000,1,'2027-01-04 19:05:34');
INSERT INTO "goose_db_version" VALUES(6,20250810000000,1,'2027-01-04 19:05:34');
INSERT INTO "goose_db_version" VALUES(7,20250812000000,1,'2027-01-04 19:05:34');
INSERT INTO "goose_db_version" VALUES(8,20260127000000,1,'2027-01-04 19:05:34');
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
INSERT INTO "messages" VALUES('ef7ea11d-9c32-4de0-a7ec-4990e5e01c28','fc07c4fc-a363-4ccc-ab5a-8502f2d13416','user','[{"type":"text","data":{"text":"\n\nDo the narwhal job"}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089534,1799089534,NULL,NULL,0);
INSERT INTO "messages" VALUES('fd55e8fc-6fa2-4f5a-94b5-49ce1d58c40c','fc07c4fc-a363-4ccc-ab5a-8502f2d13416','assistant','[{"type":"tool_call","data":{"id":"call_0002_0","name":"bash","input":"{\"command\": \"echo narwhal\", \"description\": \"A command\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089535}}]','scripted',1799089534,1799089535,1799089535,'scripted',0);
INSERT INTO "messages" VALUES('eac08889-31bc-4a1f-90c7-bbb0f3057297','fc07c4fc-a363-4ccc-ab5a-8502f2d13416','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0002_0","name":"bash","content":"narwhal\n\n\n\u003ccwd\u003e/SCRATCH/home/payroll\u003c/cwd\u003e","data":"","mime_type":"","metadata":"{\"start_time\":1799089534999,\"end_time\":1799089535100,\"output\":\"narwhal\\n\",\"description\":\"A command\",\"working_directory\":\"/SCRATCH/home/payroll\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089535,1799089535,NULL,NULL,0);
INSERT INTO "messages" VALUES('f3048123-b2cf-4af7-94be-fbc20f631790','fc07c4fc-a363-4ccc-ab5a-8502f2d13416','assistant','[{"type":"text","data":{"text":"Model text okapi."}},{"type":"finish","data":{"reason":"end_turn","time":1799089535}}]','scripted',1799089535,1799089535,1799089535,'scripted',0);
INSERT INTO "messages" VALUES('70b7f667-059a-410c-862e-2ae675fc1db3','f409a7c7-45fd-4c13-bfe3-bbc1ff79d75e','user','[{"type":"text","data":{"text":"\n\nDo the second job"}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089535,1799089535,NULL,NULL,0);
INSERT INTO "messages" VALUES('8ee8eb25-0e49-4df3-9f83-43be28b627c9','f409a7c7-45fd-4c13-bfe3-bbc1ff79d75e','assistant','[{"type":"tool_call","data":{"id":"call_0005_0","name":"bash","input":"{\"command\": \"echo second\", \"description\": \"A command\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089535}}]','scripted',1799089535,1799089535,1799089535,'scripted',0);
INSERT INTO "messages" VALUES('642aeca4-bf69-49ba-8b66-fac3070af629','f409a7c7-45fd-4c13-bfe3-bbc1ff79d75e','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0005_0","name":"bash","content":"second\n\n\n\u003ccwd\u003e/SCRATCH/home/shop\u003c/cwd\u003e","data":"","mime_type":"","metadata":"{\"start_time\":1799089535222,\"end_time\":1799089535322,\"output\":\"second\\n\",\"description\":\"A command\",\"working_directory\":\"/SCRATCH/home/shop\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089535,1799089535,NULL,NULL,0);
INSERT INTO "messages" VALUES('c01a14db-0f54-42d8-858a-c5a998299f41','f409a7c7-45fd-4c13-bfe3-bbc1ff79d75e','assistant','[{"type":"text","data":{"text":"Model text okapi."}},{"type":"finish","data":{"reason":"end_turn","time":1799089535}}]','scripted',1799089535,1799089535,1799089535,'scripted',0);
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
INSERT INTO "sessions" VALUES('fc07c4fc-a363-4ccc-ab5a-8502f2d13416',NULL,'A title',4,1402,22,0.0,1799089535,1799089534,NULL,NULL);
INSERT INTO "sessions" VALUES('f409a7c7-45fd-4c13-bfe3-bbc1ff79d75e',NULL,'A title',4,1404,24,0.0,1799089535,1799089535,NULL,NULL);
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
