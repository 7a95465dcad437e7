/* Each line is a message: its role, a space, and its parts. An unfinished one is rewritten by the
 * next assistant line. */
#include "digest.h"

#include "shim/transcript/call.h"
#include "shim/transcript/crush-message.h"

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
