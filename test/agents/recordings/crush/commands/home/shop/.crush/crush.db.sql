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
INSERT INTO "goose_db_version" VALUES(1,0,1,'2027-01-04 19:11:10');
INSERT INTO "goose_db_version" VALUES(2,20250424200609,1,'2027-01-04 19:11:10');
INSERT INTO "goose_db_version" VALUES(3,20250515105448,1,'2027-01-04 19:11:10');
INSERT INTO "goose_db_version" VALUES(4,20250624000000,1,'2027-01-04 19:11:10');
INSERT INTO "goose_db_version" VALUES(5,20250627000000,1,'2027-01-04 19:11:10');
INSERT INTO "goose_db_version" VALUES(6,20250810000000,1,'2027-01-04 19:11:10');
INSERT INTO "goose_db_version" VALUES(7,20250812000000,1,'2027-01-04 19:11:10');
INSERT INTO "goose_db_version" VALUES(8,20260127000000,1,'2027-01-04 19:11:10');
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
INSERT INTO "messages" VALUES('95f56b08-2fbe-41ff-8e70-5c5958bb9abf','503e5502-12ff-4fb3-9bdc-330690b6cb5a','user','[{"type":"text","data":{"text":"\n\nRun the tests,\nand say \u003cb\u003ewhy\u003c/b\u003e they fail"}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089870,1799089870,NULL,NULL,0);
INSERT INTO "messages" VALUES('924cc121-3647-43ea-b110-4fc69f38115a','503e5502-12ff-4fb3-9bdc-330690b6cb5a','assistant','[{"type":"tool_call","data":{"id":"call_0002_0","name":"bash","input":"{\"command\": \"cat notes.txt; exit 3\", \"description\": \"A command\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089870}}]','scripted',1799089870,1799089870,1799089870,'scripted',0);
INSERT INTO "messages" VALUES('73ca83f0-b106-4017-bfe8-1b8d448be7c9','503e5502-12ff-4fb3-9bdc-330690b6cb5a','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0002_0","name":"bash","content":"File body okapi.\n\nexit status 3\nExit code 3\n\n\u003ccwd\u003e/SCRATCH/home/shop\u003c/cwd\u003e","data":"","mime_type":"","metadata":"{\"start_time\":1799089870451,\"end_time\":1799089870552,\"output\":\"File body okapi.\\n\\nexit status 3\\nExit code 3\",\"description\":\"A command\",\"working_directory\":\"/SCRATCH/home/shop\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089870,1799089870,NULL,NULL,0);
INSERT INTO "messages" VALUES('1da9e33e-4596-47c4-8212-bab139d78bb3','503e5502-12ff-4fb3-9bdc-330690b6cb5a','assistant','[{"type":"text","data":{"text":"Model text okapi."}},{"type":"tool_call","data":{"id":"call_0003_0","name":"bash","input":"{\"command\": \"sleep 2\", \"description\": \"A command\"}","provider_executed":false,"finished":true}},{"type":"tool_call","data":{"id":"call_0003_1","name":"view","input":"{\"file_path\": \"/SCRATCH/home/shop/notes.txt\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089872}}]','scripted',1799089870,1799089872,1799089872,'scripted',0);
INSERT INTO "messages" VALUES('48d56f5d-c74e-44cd-ae57-8d037190b71f','503e5502-12ff-4fb3-9bdc-330690b6cb5a','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0003_0","name":"bash","content":"no output","data":"","mime_type":"","metadata":"{\"start_time\":1799089870558,\"end_time\":1799089872658,\"output\":\"\",\"description\":\"A command\",\"working_directory\":\"/SCRATCH/home/shop\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089872,1799089872,NULL,NULL,0);
INSERT INTO "messages" VALUES('08337258-da41-4502-957f-cb539dcaf4e3','503e5502-12ff-4fb3-9bdc-330690b6cb5a','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0003_1","name":"view","content":"\u003cfile\u003e\n     1|File body okapi.\n\u003c/file\u003e\n","data":"","mime_type":"","metadata":"{\"file_path\":\"/SCRATCH/home/shop/notes.txt\",\"content\":\"File body okapi.\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089872,1799089872,NULL,NULL,0);
INSERT INTO "messages" VALUES('1b7faa96-9fa6-463d-9758-fbbc55832160','503e5502-12ff-4fb3-9bdc-330690b6cb5a','assistant','[{"type":"text","data":{"text":"Model text okapi."}},{"type":"finish","data":{"reason":"end_turn","time":1799089872}}]','scripted',1799089872,1799089872,1799089872,'scripted',0);
CREATE TABLE read_files (
    session_id TEXT NOT NULL CHECK (session_id != ''),
    path TEXT NOT NULL CHECK (path != ''),
    read_at INTEGER NOT NULL,  -- Unix timestamp in seconds when file was last read
    FOREIGN KEY (session_id) REFERENCES sessions (id) ON DELETE CASCADE,
    PRIMARY KEY (path, session_id)
);
INSERT INTO "read_files" VALUES('503e5502-12ff-4fb3-9bdc-330690b6cb5a','notes.txt',1799089872);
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
INSERT INTO "sessions" VALUES('503e5502-12ff-4fb3-9bdc-330690b6cb5a',NULL,'A title',7,1403,23,0.0,1799089872,1799089870,NULL,NULL);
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
