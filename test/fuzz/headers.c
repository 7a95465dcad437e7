/* Any bytes as a header list: no header can end its line, and each value is a known secret. */
#include <stdlib.h>

#include "plugin/config/pairs.h"
#include "plugin/config/text.h"

static void check(struct pairs headers, const struct table *secrets)
{
    for (size_t i = 0; i < headers.n; i++) {
        struct str name = headers.sorted[i].entry.key;
        struct str value = headers.sorted[i].value;
        if (!name.len || text_has_control(name) || strpbrk(name.data, ": ;") ||
            text_has_control(value) || str_equal_fold(name, STR("content-length")) ||
            (str_trim(value).len && !table_find(secrets, str_trim(value))) ||
            (i && strcmp(headers.sorted[i - 1].entry.key.data, name.data) >= 0))
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct load load = {.arena = &(struct arena){0}, .log = log_new(NULL, 0)};
    struct variable variable = {.name = "LIST", .value = {(const char *)data, size}};
    struct table secrets = {0};
    struct pairs headers;
    if (pairs_read_headers(&load, &variable, 1, &secrets, &headers))
        check(headers, &secrets);
    pairs_read_resource(&load, variable, NULL, 0);

    table_free(&secrets);
    load_finish(&load, NULL);
    arena_free(load.arena);
    log_unref(load.log);
    return 0;
}
