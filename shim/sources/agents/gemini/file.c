/* Gemini CLI's files: where they are, and what each kind of record is. */
#include "gemini.h"

#include "shim/sources/model/times.h"
#include "shim/sources/source.h"

#define GEMINI "gemini"

static bool recognises(struct json record)
{
    return json_get_str(record, "sessionId").len && json_get_str(record, "projectHash").len;
}

static void open_file(void *state, struct reader *reader)
{
    struct gemini *gemini = state;
    *gemini = (struct gemini){.project = gemini->project};
    session_init(&gemini->session, reader, GEMINI);
}

static void close_file(void *state)
{
    struct gemini *gemini = state;
    gemini->session.reader->n_held -= gemini->held.is_held;
    session_clear(&gemini->session);
    intmap_free(&gemini->seen);
    buf_free(&gemini->included);
    buf_free(&gemini->held.key);
    buf_free(&gemini->held.speech.text);
}

static void pause_file(void *state)
{
    struct gemini *gemini = state;
    if ((gemini->held.is_held || gemini->has_last_word) && !reader_wait(gemini->session.reader))
        gemini_settle(gemini);
}

static void finish_file(void *state)
{
    struct gemini *gemini = state;
    gemini_settle(gemini);
    session_finish(&gemini->session);
}

static void begin_session(struct gemini *gemini, struct json header)
{
    struct session *session = &gemini->session;
    struct reader *reader = session->reader;
    finish_file(gemini);
    close_file(gemini);
    open_file(gemini, reader);
    buf_set(&session->id, json_get_str(header, "sessionId"));
    session_set_provider(session, STR("gemini"));
    session_set_time(session, time_from_json(json_get(header, "startTime")));
    gemini->needs_parent = json_has(header, "kind", "subagent");

    /* Where files have been joined, the path speaks only for the first one's project. */
    struct str hash = json_get_str(header, "projectHash");
    if (!gemini->project)
        gemini->project = table_hash(hash);
    gemini_place(session, hash, gemini->project == table_hash(hash));
}

static void read_metadata(struct gemini *gemini, struct json metadata)
{
    struct str title = json_get_str(metadata, "summary");
    if (title.len)
        buf_set(&gemini->session.title, title);
    JSON_FOR_EACH (folder, json_get(metadata, "directories"))
        gemini_include(gemini, json_str(folder));
    JSON_FOR_EACH (message, json_get(metadata, "messages"))
        gemini_read_message(gemini, message);
}

static void read_record(void *state, struct json record)
{
    struct gemini *gemini = state;
    struct json change = json_get(record, "$set");
    if (json_exists(change)) {
        bool replaces_history = json_exists(json_get(change, "messages"));
        if (replaces_history)
            gemini_end_rewriting(gemini);
        gemini->is_rewriting |= replaces_history;
        read_metadata(gemini, change);
        if (replaces_history)
            gemini_end_rewriting(gemini);
    } else if (json_exists(json_get(record, "id"))) {
        gemini_read_message(gemini, record);
    } else if (recognises(record)) {
        if (!str_equal(json_get_str(record, "sessionId"), buf_str(&gemini->session.id)))
            begin_session(gemini, record);
        read_metadata(gemini, record);
    } else if (json_exists(json_get(record, "$patch")) ||
               json_exists(json_get(record, "$rewindTo"))) {
        gemini_end_rewriting(gemini);
    }
}

static void lose_line(void *state, struct str line)
{
    struct gemini *gemini = state;
    /* It may have shown that what is held was not typed. */
    gemini->is_rewriting |= gemini->held.is_held;
    if (json_may_have_held(line, "sessionId projectHash")) {
        gemini_settle(gemini);
        session_move(&gemini->session, STR(""));
    }
}

static const struct record_format format = {
    .state_size = sizeof(struct gemini),
    .is_document = true,
    .recognises = recognises,
    .open = open_file,
    .read = read_record,
    .close = close_file,
    .lose = lose_line,
    .pause = pause_file,
    .finish = finish_file,
};

static void list_stores(const struct store_visitor *visitor)
{
    store_visit(visitor, (struct store){.agent = GEMINI}, "GEMINI_CLI_HOME", ".gemini/tmp",
                ".gemini/tmp");
}

const struct source source_gemini = {
    .agent = GEMINI,
    .aliases = "gemini-cli",
    .list_stores = list_stores,
    .records = {&format},
};
