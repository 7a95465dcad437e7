#include "must.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/buf.h"

void must_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: %s does not hold (%s)\n", file, line, condition, strerror(errno));
    abort();
}

/* Listed only so that a leak checker finds them reachable. */
static struct kept {
    struct kept *next;
    char *text;
} *all_kept;
static pthread_mutex_t kept_lock = PTHREAD_MUTEX_INITIALIZER;

char *textf(const char *format, ...)
{
    struct kept *kept = malloc(sizeof *kept);
    MUST(kept);
    va_list args;
    va_start(args, format);
    MUST(vasprintf(&kept->text, format, args) >= 0);
    va_end(args);

    pthread_mutex_lock(&kept_lock);
    kept->next = all_kept;
    all_kept = kept;
    pthread_mutex_unlock(&kept_lock);
    return kept->text;
}
