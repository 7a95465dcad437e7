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
INSERT INTO "messages" VALUES('fc66b6e1-260b-4cfe-9dd2-d34ef76158a0','66427344-d4cb-454a-afcb-382a1b3d6367','user','[{"type":"text","data":{"text":"\n\nDo the first job"}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089892,1799089892,NULL,NULL,0);
INSERT INTO "messages" VALUES('89e65ff1-567e-4209-be0c-242f4e315bc1','66427344-d4cb-454a-afcb-382a1b3d6367','assistant','[{"type":"tool_call","data":{"id":"call_0002_0","name":"bash","input":"{\"command\": \"echo first\", \"description\": \"A command\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089892}}]','scripted',1799089892,1799089892,1799089892,'scripted',0);
INSERT INTO "messages" VALUES('3aa1d43b-3acc-45d3-a8b7-9cafcf22da6c','66427344-d4cb-454a-afcb-382a1b3d6367','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0002_0","name":"bash","content":"first\n\n\n\u003ccwd\u003e/SCRATCH/home/shop\u003c/cwd\u003e","data":"","mime_type":"","metadata":"{\"start_time\":1799089892540,\"end_time\":1799089892640,\"output\":\"first\\n\",\"description\":\"A command\",\"working_directory\":\"/SCRATCH/home/shop\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089892,1799089892,NULL,NULL,0);
INSERT INTO "messages" VALUES('6417d8bb-778d-44ee-bb08-808790824669','66427344-d4cb-454a-afcb-382a1b3d6367','assistant','[{"type":"text","data":{"text":"Model text okapi."}},{"type":"finish","data":{"reason":"end_turn","time":1799089892}}]','scripted',1799089892,1799089892,1799089892,'scripted',0);
INSERT INTO "messages" VALUES('d10fefc9-6a2e-43b8-99b5-05f272fd4bbc','66427344-d4cb-454a-afcb-382a1b3d6367','user','[{"type":"text","data":{"text":"Go on"}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089894,1799089894,NULL,NULL,0);
INSERT INTO "messages" VALUES('82b2e157-678e-4918-8ec7-569b14c8a84f','66427344-d4cb-454a-afcb-382a1b3d6367','assistant','[{"type":"text","data":{"text":"Model text okapi."}},{"type":"finish","data":{"reason":"end_turn","time":1799089894}}]','scripted',1799089894,1799089894,1799089894,'scripted',0);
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
INSERT INTO "sessions" VALUES('66427344-d4cb-454a-afcb-382a1b3d6367',NULL,'A title',6,1403,23,0.0,1799089894,1799089892,NULL,NULL);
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
