/* A row's kind is "message" or "part" for version 1, and else its type in version 2. */
#include "rows.h"

static void put(sqlite3 *db, const struct fuzzed_row *row)
{
    bool is_v1 = strcmp(row->kind, "message") == 0;
    if (strcmp(row->kind, "part") == 0) {
        opencode_put_part(db, row->id, row->data, row->data);
        return;
    }
    opencode_put_session(db, is_v1 ? "session" : "session_v2", row->session, row->parent, "/p",
                         row->time);
    opencode_put_message(db, row->session, row->id, is_v1 ? nullptr : row->kind, row->time,
                         row->data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sqlite3 *db = store_create(":memory:", opencode_v1_tables);
    store_run(db, "%s", opencode_v2_tables);
    fuzz_rows("opencode", db, (struct str){(const char *)data, size}, put);
    return 0;
}
