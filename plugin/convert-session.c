/* A session's fields come with each of its items. They are scrubbed and hashed only once. */
#include <stdlib.h>

#include "base/sha256.h"
#include "plugin/convert.h"
#include "plugin/traceparent.h"

static bool make_trace_id(struct buf *scratch, struct str session_key, struct trace_id *id)
{
    uint8_t digest[SHA256_SIZE];
    buf_set(scratch, STR("trace:"));
    buf_put(scratch, str_head(session_key, HT_MAX_STRING));
    return !scratch->failed && sha256(buf_str(scratch), digest) && memcpy(id, digest, sizeof *id);
}

static struct session_fields *make_session(struct converter *converter, const ht_item *item)
{
    struct buf *strings = &converter->scratch;
    struct session_fields made = {
        .n_refs = 1,
        .caller = traceparent_parse(str_of(item->traceparent)),
        .started_at = MAX_OF(item->session_started_at, 0),
    };
    if (!make_trace_id(strings, str_of(item->session_key), &made.trace_id))
        return NULL;

    const struct {
        ht_str given;
        struct str *kept;
    } fields[] = {
        {item->harness, &made.harness},
        {item->adapter, &made.adapter},
        {item->session_id, &made.id},
        {converter->omit_prompts ? (ht_str){0} : item->session_title, &made.title},
        {item->session_cwd, &made.cwd},
        {item->model, &made.model},
    };
    buf_clear(strings);
    for (size_t i = 0; i < ARRAY_LEN(fields); i++) {
        size_t start = strings->len;
        scrub(converter->scrubber, strings, str_of(fields[i].given), CAP_ATTRIBUTE);
        fields[i].kept->len = strings->len - start;
    }

    made.size = (uint32_t)(sizeof made + strings->len);
    struct session_fields *session = strings->failed ? NULL : malloc(made.size);
    if (!session)
        return NULL;
    const char *at = memcpy(session->strings, strings->data, strings->len);
    for (size_t i = 0; i < ARRAY_LEN(fields); at += fields[i++].kept->len)
        fields[i].kept->data = at;
    return memcpy(session, &made, sizeof made);
}

static struct session_fields *session_of(struct str cached)
{
    void *session;
    memcpy(&session, cached.data, sizeof session);
    return session;
}

struct session_fields *convert_session(struct converter *converter,
                                       const struct unpacked_item *unpacked)
{
    struct str cached = cache_find(&converter->sessions, unpacked->session);
    if (cached.data)
        return session_of(cached);
    struct session_fields *session = make_session(converter, &unpacked->item);
    cached = (struct str){(const char *)&session, sizeof(void *)};
    if (session && cache_add(&converter->sessions, unpacked->session, cached, session->size))
        return session;
    session_fields_unref(session);
    return NULL;
}

void convert_release_session(struct str cached)
{
    session_fields_unref(session_of(cached));
}
