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
INSERT INTO "goose_db_version" VALUES(1,0,1,'2027-01-04 19:11:17');
INSERT INTO "goose_db_version" VALUES(2,20250424200609,1,'2027-01-04 19:11:17');
INSERT INTO "goose_db_version" VALUES(3,20250515105448,1,'2027-01-04 19:11:17');
INSERT INTO "goose_db_version" VALUES(4,20250624000000,1,'2027-01-04 19:11:17');
INSERT INTO "goose_db_version" VALUES(5,20250627000000,1,'2027-01-04 19:11:17');
INSERT INTO "goose_db_version" VALUES(6,20250810000000,1,'2027-01-04 19:11:17');
INSERT INTO "goose_db_version" VALUES(7,20250812000000,1,'2027-01-04 19:11:17');
INSERT INTO "goose_db_version" VALUES(8,20260127000000,1,'2027-01-04 19:11:17');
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
INSERT INTO "messages" VALUES('e265d737-a684-4470-8011-7216e9f088a0','09ce2818-ee40-48af-9d1e-0c9cb9819165','user','[{"type":"text","data":{"text":"Start the build"}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089879,1799089879,NULL,NULL,0);
INSERT INTO "messages" VALUES('bc604583-53b9-4b96-8253-50b73e7b4d33','09ce2818-ee40-48af-9d1e-0c9cb9819165','assistant','[{"type":"tool_call","data":{"id":"call_0002_0","name":"bash","input":"{\"command\": \"touch started; sleep 3\", \"description\": \"A command\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089882}}]','scripted',1799089879,1799089882,1799089882,'scripted',0);
INSERT INTO "messages" VALUES('9ef4a02d-8cba-45e1-add4-0516f14a6a23','09ce2818-ee40-48af-9d1e-0c9cb9819165','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0002_0","name":"bash","content":"no output","data":"","mime_type":"","metadata":"{\"start_time\":1799089879016,\"end_time\":1799089882117,\"output\":\"\",\"description\":\"A command\",\"working_directory\":\"/SCRATCH/home/shop\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089882,1799089882,NULL,NULL,0);
INSERT INTO "messages" VALUES('0d10f424-8105-4f02-a822-d6153a865e72','09ce2818-ee40-48af-9d1e-0c9cb9819165','user','[{"type":"text","data":{"text":"And mind the docs"}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089882,1799089882,NULL,NULL,0);
INSERT INTO "messages" VALUES('03fca474-30f5-4a07-ad66-34368b8117bc','09ce2818-ee40-48af-9d1e-0c9cb9819165','assistant','[{"type":"text","data":{"text":"Model text okapi."}},{"type":"finish","data":{"reason":"end_turn","time":1799089882}}]','scripted',1799089882,1799089882,1799089882,'scripted',0);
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
INSERT INTO "sessions" VALUES('09ce2818-ee40-48af-9d1e-0c9cb9819165',NULL,'A title',5,1402,22,0.0,1799089882,1799089879,NULL,NULL);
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
