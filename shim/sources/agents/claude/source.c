#include "claude.h"

static void list_stores(const struct store_visitor *visitor)
{
    store_visit(visitor, (struct store){.agent = CLAUDE_CODE}, "CLAUDE_CONFIG_DIR", "projects",
                ".claude/projects");
}

const struct source source_claude_code = {
    .agent = CLAUDE_CODE,
    .aliases = "claude",
    .list_stores = list_stores,
    .records = {&claude_stream_format, &claude_file_format},
};
