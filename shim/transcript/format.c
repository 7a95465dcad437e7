#include "format.h"

#include <stdlib.h>

#include "call.h"
#include "path.h"

static const struct format *const formats[] = {&format_item_stream, &format_pi, &format_codex,
                                               &format_claude};

const struct format *format_of(json_object *record)
{
    for (size_t i = 0; i < ARRAY_LEN(formats); i++)
        if (formats[i]->recognises(record))
            return formats[i];
    return NULL;
}

/* A file is keyed by its path. A stream has only the session's ID to go by. */
static void start_session(struct reader *reader, const struct format *format, struct source *source)
{
    memset(reader, 0, format->size);
    reader->format = format;
    reader->session.source = source;
    if (!format->agent)
        return;
    buf_set(&reader->session.agent, str_from(format->agent));
    buf_set(&reader->session.title, path_name(buf_str(&source->path)));
    session_derive_key(&reader->session, buf_str(&source->path));
}

/* Streams get joined, and the next session must not leave on this one's directory. */
static void set_session_id(struct reader *reader, struct str id)
{
    struct session *session = &reader->session;
    if (!id.len || str_equal(id, buf_str(&session->id)))
        return;
    if (!session->source->path.len) {
        if (session->id.len) {
            call_abandon_all(session);
            session_clear(session);
            start_session(reader, reader->format, session->source);
        }
        session_derive_key(session, id);
    }
    buf_set(&session->id, id);
}

struct reader *reader_new(const struct format *format, struct source *source)
{
    struct reader *reader = malloc(format->size);
    if (reader)
        start_session(reader, format, source);
    return reader;
}

void reader_free(struct reader *reader)
{
    if (reader)
        session_clear(&reader->session);
    free(reader);
}

void reader_read(struct reader *reader, json_object *record)
{
    if (reader->format->agent) {
        set_session_id(reader, reader->format->session_id(&reader->session, record));
        session_set_timestamp(&reader->session, member_str(record, "timestamp"));
    }
    reader->format->read(reader, record);
}
