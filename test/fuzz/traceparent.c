/* Any bytes as a traceparent: what is accepted spells the IDs that were read. */
#include <stdlib.h>

#include "base/buf.h"
#include "plugin/traceparent.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str text = {(const char *)data, size};
    struct trace_context context = traceparent_parse(text);
    char ids[] = "-0123456789abcdef0123456789abcdef-0123456789abcdef-";
    hex_write(ids + 1, trace_id_bytes(&context.trace_id));
    hex_write(ids + 34, id_bytes(&context.span_id));
    if (context.span_id && !str_starts_with(str_skip(str_trim(text), 2), str_from(ids)))
        abort();
    return 0;
}
