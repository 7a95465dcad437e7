/* A row's kind is its role. */
#include "rows.h"

static void put(sqlite3 *db, const struct fuzzed_row *row)
{
    crush_put_session(db, row->session, row->parent, row->time);
    crush_put_message(db, row->session, row->id, row->kind, row->time, row->data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    setenv("CRUSH_GLOBAL_DATA", "/nonexistent", 1);
    fuzz_rows("crush", store_create(":memory:", crush_tables),
              (struct str){(const char *)data, size}, put);
    return 0;
}
