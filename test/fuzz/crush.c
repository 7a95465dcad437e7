/* Each line is a message: its role, a space, and its parts. An unfinished one is rewritten by the
 * next assistant line. */
#include <stdlib.h>

#include "shim/transcript/call.h"
#include "shim/transcript/crush-message.h"

#include "base/table.h"

static bool digest_item(void *context, ht_item *item)
{
    uint64_t *digest = context;
    const ht_str strings[] = {item->harness,    item->adapter,       item->session_key,
                              item->session_id, item->session_title, item->session_cwd,
                              item->model,      item->timestamp,     item->name,
                              item->text,       item->action};
    if (!item->session_key.len || item->n_targets > HT_MAX_TARGETS)
        abort();
    for (size_t i = 0; i < ARRAY_LEN(strings) + item->n_targets; i++) {
        ht_str s = i < ARRAY_LEN(strings) ? strings[i] : item->targets[i - ARRAY_LEN(strings)];
        *digest = *digest * 31 + table_hash((struct str){s.data, s.len});
    }
    *digest += (uint64_t)item->seq + (uint64_t)item->result_bytes + item->flags;
    return true;
}

static void digest_error(void *context, const char *path, uint64_t line, const char *message)
{
    *(uint64_t *)context += strlen(path) + line + strlen(message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint64_t digest = 0;
    struct source source = {.output = {&digest, digest_item, digest_error}, .name = "crush.db"};
    struct session session = {.source = &source};
    struct crush_progress progress = {0};
    session_derive_key(&session, STR("s"));
    for (struct str rest = {(const char *)data, size}; rest.len;) {
        struct str line = str_split(&rest, '\n');
        struct crush_message message = {.role = str_split(&line, ' ')};
        message.created_at = (int64_t)table_hash(line) >> line.len % 64;
        message.parts = parser_parse(&source.parser, line);
        if (crush_read_message(&session, &message, &progress) &&
            str_equal(message.role, STR("assistant")))
            progress = (struct crush_progress){0};
        json_object_put(message.parts);
    }
    call_abandon_all(&session);
    session_clear(&session);
    source_free(&source);
    return 0;
}
