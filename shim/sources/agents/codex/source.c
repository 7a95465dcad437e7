#include "codex.h"

static void list_stores(const struct store_visitor *visitor)
{
    const struct store store = {.agent = CODEX};
    store_visit(visitor, store, "CODEX_HOME", CODEX_STORE, ".codex/" CODEX_STORE);
    store_visit(visitor, store, "CODEX_HOME", CODEX_ARCHIVE, ".codex/" CODEX_ARCHIVE);
}

const struct source source_codex = {
    .agent = CODEX,
    .list_stores = list_stores,
    .store_name = CODEX_STORE,
    .archive_name = CODEX_ARCHIVE,
    .records = {&codex_rollout_format, &codex_stream_format},
};
