/* The least plugin that ABI 1.0 allows. Every later loader and suite must take it. */
#include <stdbool.h>
#include <stdio.h>

#include "frozen-1.0.h"

/* It has no state, so any address will do for an instance. */
static char nothing;

static bool usable(const void *instance, const void *sized)
{
    return instance && sized && *(const uint32_t *)sized >= 8;
}

static int32_t answer(int32_t status, const struct v1_error *error)
{
    if (status != V1_OK && error && error->message)
        snprintf(error->message, error->capacity, "refused with status %d", status);
    return status;
}

static int32_t init(const struct v1_init *args, void **instance, const struct v1_error *error)
{
    if (instance)
        *instance = NULL;
    if (!usable(&nothing, args))
        return answer(V1_BAD_ARGUMENT, error);
    if (args->major != 1)
        return answer(V1_BAD_VERSION, error);
    if (args->size >= 16 && args->flags & V1_CHECK_ONLY)
        return V1_OK;
    if (!instance)
        return answer(V1_BAD_ARGUMENT, error);
    *instance = &nothing;
    return V1_OK;
}

static int32_t on_item(void *instance, const struct v1_item *item)
{
    if (!usable(instance, item))
        return V1_BAD_ARGUMENT;
    return item->kind >= V1_TOOL && item->kind <= V1_FLUSH ? V1_WITHHELD : V1_IGNORED;
}

static int32_t reload(void *instance, const struct v1_reload *args, const struct v1_error *error)
{
    return answer(usable(instance, args) ? V1_OK : V1_BAD_ARGUMENT, error);
}

static int32_t stats(void *instance, struct v1_stats *zeroed)
{
    return usable(instance, zeroed) ? V1_OK : V1_BAD_ARGUMENT;
}

static int32_t shut_down(void *instance, struct v1_stats *zeroed)
{
    (void)zeroed;
    return instance ? V1_OK : V1_BAD_ARGUMENT;
}

const struct v1_plugin *harness_telemetry_plugin(void)
{
    static const struct v1_plugin vtable = {
        sizeof vtable, 1,       0,      0,     V1_TEXT("frozen"), V1_TEXT("1.0"),
        init,          on_item, reload, stats, shut_down,
    };
    return &vtable;
}
