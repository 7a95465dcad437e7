#include "shortage.h"

#include <errno.h>
#include <stddef.h>

#include "inside.h"

static _Atomic int64_t n_to_grant, n_to_refuse;

void shortage_plan(int64_t n_granted, int64_t n_refused)
{
    n_to_grant = n_granted;
    n_to_refuse = n_refused;
}

bool shortage_end(void)
{
    n_to_refuse = 0;
    return n_to_grant < 0;
}

bool shortage_strikes(void)
{
    if (!is_inside_plugin() || n_to_refuse <= 0 || n_to_grant-- > 0)
        return false;
    n_to_refuse--;
    errno = ENOMEM;
    return true;
}

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
char *__real_strdup(const char *text);

void *__wrap_malloc(size_t size)
{
    return shortage_strikes() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return shortage_strikes() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *old, size_t size)
{
    return shortage_strikes() ? NULL : __real_realloc(old, size);
}

char *__wrap_strdup(const char *text)
{
    return shortage_strikes() ? NULL : __real_strdup(text);
}
