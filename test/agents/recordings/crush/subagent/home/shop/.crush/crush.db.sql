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
INSERT INTO "messages" VALUES('a09cafe4-065d-4924-9e81-2a212dd25aac','03120967-5228-4127-89c3-fe5e02164f33','user','[{"type":"text","data":{"text":"\n\nGet some help"}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089877,1799089877,NULL,NULL,0);
INSERT INTO "messages" VALUES('1b2b225e-2520-457e-9949-f58ae140cfc7','03120967-5228-4127-89c3-fe5e02164f33','assistant','[{"type":"tool_call","data":{"id":"call_0002_0","name":"bash","input":"{\"command\": \"echo first\", \"description\": \"A command\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089877}}]','scripted',1799089877,1799089877,1799089877,'scripted',0);
INSERT INTO "messages" VALUES('4cafda66-4059-4206-a784-1c8e0b4d7ba6','03120967-5228-4127-89c3-fe5e02164f33','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0002_0","name":"bash","content":"first\n\n\n\u003ccwd\u003e/SCRATCH/home/shop\u003c/cwd\u003e","data":"","mime_type":"","metadata":"{\"start_time\":1799089877609,\"end_time\":1799089877709,\"output\":\"first\\n\",\"description\":\"A command\",\"working_directory\":\"/SCRATCH/home/shop\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089877,1799089877,NULL,NULL,0);
INSERT INTO "messages" VALUES('e493f398-2971-45ec-9be4-a2cd302dbaca','03120967-5228-4127-89c3-fe5e02164f33','assistant','[{"type":"tool_call","data":{"id":"call_0003_0","name":"agent","input":"{\"prompt\": \"Count the lines, okapi.\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089877}}]','scripted',1799089877,1799089877,1799089877,'scripted',0);
INSERT INTO "messages" VALUES('26cb3eba-d249-4ab1-b987-8a32167fa11c','e493f398-2971-45ec-9be4-a2cd302dbaca$$call_0003_0','user','[{"type":"text","data":{"text":"Count the lines, okapi."}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089877,1799089877,NULL,NULL,0);
INSERT INTO "messages" VALUES('04859e30-074f-45bd-954b-a0278c49c18a','e493f398-2971-45ec-9be4-a2cd302dbaca$$call_0003_0','assistant','[{"type":"tool_call","data":{"id":"call_0005_0","name":"view","input":"{\"file_path\": \"/SCRATCH/home/shop/notes.txt\"}","provider_executed":false,"finished":true}},{"type":"finish","data":{"reason":"tool_use","time":1799089877}}]','scripted',1799089877,1799089877,1799089877,'scripted',0);
INSERT INTO "messages" VALUES('26493ce5-c926-4c6d-8edd-df03b169f2ad','e493f398-2971-45ec-9be4-a2cd302dbaca$$call_0003_0','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0005_0","name":"view","content":"\u003cfile\u003e\n     1|File body okapi.\n\u003c/file\u003e\n","data":"","mime_type":"","metadata":"{\"file_path\":\"/SCRATCH/home/shop/notes.txt\",\"content\":\"File body okapi.\"}","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089877,1799089877,NULL,NULL,0);
INSERT INTO "messages" VALUES('41f44d6b-cac5-4e01-a879-220231de3b32','e493f398-2971-45ec-9be4-a2cd302dbaca$$call_0003_0','assistant','[{"type":"text","data":{"text":"Model text okapi."}},{"type":"finish","data":{"reason":"end_turn","time":1799089877}}]','scripted',1799089877,1799089877,1799089877,'scripted',0);
INSERT INTO "messages" VALUES('5a2f5446-b756-4ee9-90de-c61ceed2d644','03120967-5228-4127-89c3-fe5e02164f33','tool','[{"type":"tool_result","data":{"tool_call_id":"call_0003_0","name":"agent","content":"Model text okapi.","data":"","mime_type":"","metadata":"","is_error":false}},{"type":"finish","data":{"reason":"stop","time":0}}]','',1799089877,1799089877,NULL,NULL,0);
INSERT INTO "messages" VALUES('5b09b3b5-05a2-4833-806c-5e311a405f80','03120967-5228-4127-89c3-fe5e02164f33','assistant','[{"type":"text","data":{"text":"Model text okapi."}},{"type":"finish","data":{"reason":"end_turn","time":1799089877}}]','scripted',1799089877,1799089877,1799089877,'scripted',0);
CREATE TABLE read_files (
    session_id TEXT NOT NULL CHECK (session_id != ''),
    path TEXT NOT NULL CHECK (path != ''),
    read_at INTEGER NOT NULL,  -- Unix timestamp in seconds when file was last read
    FOREIGN KEY (session_id) REFERENCES sessions (id) ON DELETE CASCADE,
    PRIMARY KEY (path, session_id)
);
INSERT INTO "read_files" VALUES('e493f398-2971-45ec-9be4-a2cd302dbaca$$call_0003_0','notes.txt',1799089877);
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
INSERT INTO "sessions" VALUES('03120967-5228-4127-89c3-fe5e02164f33',NULL,'A title',6,1403,23,0.0,1799089877,1799089877,NULL,NULL);
INSERT INTO "sessions" VALUES('e493f398-2971-45ec-9be4-a2cd302dbaca$$call_0003_0','03120967-5228-4127-89c3-fe5e02164f33','A title',4,1405,25,0.0,1799089877,1799089877,NULL,NULL);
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
