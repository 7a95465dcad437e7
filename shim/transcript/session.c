#include "session.h"

#include <inttypes.h>
#include <stdio.h>

#include "call.h"
#include "path.h"
#include "when.h"

#include "base/clock.h"
#include "base/sha256.h"

enum {
    KEY_DIGEST_BYTES = 12
};

void source_free(struct source *source)
{
    buf_free(&source->path);
    parser_free(&source->parser);
    description_free(&source->description);
    buf_free(&source->scratch);
}

void source_error(struct source *source, const char *format, ...)
{
    char message[256];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    source->output.error(source->output.context, source->name, source->line, message);
}

void session_clear(struct session *session)
{
    struct buf *fields[] = {&session->harness, &session->agent, &session->key,  &session->id,
                            &session->title,   &session->cwd,   &session->model};
    for (size_t i = 0; i < ARRAY_LEN(fields); i++)
        buf_free(fields[i]);
    TABLE_FOR_EACH (call, call, &session->calls)
        call_forget(session, call);
    table_free(&session->calls);
    *session = (struct session){.source = session->source};
}

void session_derive_key(struct session *session, struct str path)
{
    struct buf *key = &session->key;
    buf_set(key, buf_str(&session->agent));
    buf_put_char(key, '\0');
    buf_put(key, path);
    uint8_t digest[SHA256_SIZE];
    if (key->failed || !sha256(buf_str(key), digest)) {
        key->failed = true;
        return;
    }
    key->len = session->agent.len;
    buf_put_char(key, '-');
    buf_put_hex(key, digest, KEY_DIGEST_BYTES);
}

void session_derive_shared_key(struct session *session)
{
    struct buf *path = &session->source->scratch;
    buf_set(path, buf_str(&session->source->path));
    buf_put_char(path, '/');
    buf_put(path, buf_str(&session->id));
    session_derive_key(session, buf_str(path));
    session->key.failed |= path->failed;
}

void session_move(struct session *session, struct str cwd)
{
    if (str_equal(cwd, buf_str(&session->cwd)))
        return;
    call_abandon_all(session);
    buf_set(&session->title, path_name(buf_str(&session->source->path)));
    buf_set(&session->cwd, cwd);
}

void session_set_timestamp(struct session *session, struct str timestamp)
{
    int64_t time = when_from_text(timestamp);
    session->timestamp = time ? timestamp : STR("");
    if (time)
        session->time = time;
    if (!session->started_at)
        session->started_at = time;
}

ht_item session_item(const struct session *session, uint32_t kind)
{
    return (ht_item){
        .kind = kind,
        .seq = session->seq,
        .timestamp = ht_str_of(session->timestamp),
        .time = session->time,
        /* A stream that dates nothing is timed as it arrives. */
        .observed_at = session->time ? 0 : clock_wall(),
    };
}

void session_emit(struct session *session, ht_item *item)
{
    struct source *source = session->source;
    if (source->stopped)
        return;
    /* Consent and identity hang on these. */
    if (session->harness.failed || session->agent.failed || session->key.failed ||
        session->cwd.failed) {
        source_error(source, "out of memory");
        return;
    }
    item->size = sizeof *item;
    item->harness = ht_str_of(buf_str(&session->harness));
    item->adapter = ht_str_of(buf_str(&session->agent));
    item->session_key = ht_str_of(buf_str(&session->key));
    item->session_id = ht_str_of(buf_str(&session->id));
    item->session_title = ht_str_of(buf_str(&session->title));
    item->session_cwd = ht_str_of(buf_str(&session->cwd));
    item->model = ht_str_of(buf_str(&session->model));
    item->session_started_at = session->started_at;
    source->stopped = !source->output.item(source->output.context, item);
}

void session_mark(struct session *session, struct str type, struct str note)
{
    ht_item item = session_item(session, HT_ITEM_MARK);
    item.name = ht_str_of(type);
    item.text = ht_str_of(note);
    session_emit(session, &item);
}

void session_mark_error(struct session *session, struct str code, int64_t status, struct str text)
{
    struct buf note = {0};
    buf_put(&note, code);
    if (status)
        buf_printf(&note, "%s(%" PRId64 ")", note.len ? " " : "", status);
    if (note.len && text.len)
        buf_put(&note, STR(": "));
    buf_put(&note, text);
    session_mark(session, STR("error"), note.failed ? text : buf_str(&note));
    buf_free(&note);
}
