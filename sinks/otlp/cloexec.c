#include "sinks/otlp/cloexec.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "sinks/runner/thread.h"

enum {
    FIRST_VERSION_WITH_CLOEXEC = 0x080800
};

/* libcurl knows its pair only by two numbers. A thread with its own copy of the descriptor table
 * can make libcurl take the numbers of our pair, since no other thread competes for them there.
 * The copy ends with that thread, and libcurl's pair with it. In the real table the numbers have
 * been ours throughout, and from then on libcurl uses and closes our pair as its own. */
struct substitution {
    int pair[2];
    bool has_own_table;
    CURLM *multi; /* NULL unless it took the numbers */
};

bool cloexec_is_needed(void)
{
    return curl_version_info(CURLVERSION_NOW)->version_num < FIRST_VERSION_WITH_CLOEXEC;
}

/* Makes the pair's numbers the two lowest that are free. The calls are raw, because a sanitizer
 * would take these numbers for those of the real table. */
static void free_only_the_pair(const int pair[2])
{
    long filler;
    do
        filler = syscall(SYS_dup, pair[0]);
    while (filler >= 0 && (filler < pair[0] || filler < pair[1]));
    close(pair[0]);
    close(pair[1]);
}

static void substitute(void *owner)
{
    struct substitution *job = owner;
    /* The range is empty, so this only copies the table. Containers forbid unshare itself. */
    job->has_own_table = close_range(UINT_MAX, UINT_MAX, CLOSE_RANGE_UNSHARE) == 0;
    if (!job->has_own_table)
        return;
    free_only_the_pair(job->pair);
    CURLM *multi = curl_multi_init();
    if (fcntl(job->pair[0], F_GETFD) >= 0 && fcntl(job->pair[1], F_GETFD) >= 0)
        job->multi = multi;
    else
        curl_multi_cleanup(multi);
}

static void free_nothing(void *)
{
}

CURLM *cloexec_multi_init(void)
{
    if (!cloexec_is_needed())
        return curl_multi_init();
    struct substitution job = {};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, job.pair) != 0)
        return NULL;

    struct thread thread;
    bool has_run =
        thread_start(&thread, (struct thread_job){"cloexec", substitute, free_nothing, &job});
    if (has_run) {
        thread_wait(&thread, NEVER);
        thread_release(&thread);
    }
    if (job.multi)
        return job.multi;
    close(job.pair[0]);
    close(job.pair[1]);
    return has_run && !job.has_own_table ? curl_multi_init() : NULL;
}
