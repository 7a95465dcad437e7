#include "store.h"

const struct source source_claude_code = {
    .agent = CLAUDE_CODE,
    .aliases = "claude",
    .list_stores = claude_list_stores,
    .records = {&claude_stream_format, &claude_file_format},
};
