#include "sinks/runner/thread.h"

#include <signal.h>

#include "base/clock.h"

/* The host's log callback runs here too. */
enum {
    STACK_SIZE = 1024 * 1024
};

static void destroy(struct thread *thread)
{
    pthread_cond_destroy(&thread->finished);
    pthread_mutex_destroy(&thread->lock);
}

static void *thread_main(void *argument)
{
    struct thread *thread = argument;
    pthread_setname_np(pthread_self(), thread->job.name);
    thread->job.run(thread->job.owner);

    pthread_mutex_lock(&thread->lock);
    thread->has_finished = true;
    bool is_orphan = thread->is_orphan;
    pthread_cond_signal(&thread->finished);
    pthread_mutex_unlock(&thread->lock);
    if (is_orphan) {
        destroy(thread);
        thread->job.free(thread->job.owner);
    }
    return NULL;
}

bool thread_start(struct thread *thread, struct thread_job job)
{
    *thread = (struct thread){.job = job};
    pthread_mutex_init(&thread->lock, NULL);
    clock_cond_init(&thread->finished);

    /* Faults stay open, so that the host's crash reporter still sees them. */
    sigset_t blocked, callers;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_sigmask(SIG_SETMASK, &blocked, &callers);
    bool started = pthread_create(&thread->handle, &attributes, thread_main, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    pthread_attr_destroy(&attributes);
    if (!started)
        destroy(thread);
    return started;
}

void thread_wait(struct thread *thread, int64_t deadline)
{
    pthread_mutex_lock(&thread->lock);
    while (!thread->has_finished && clock_wait(&thread->finished, &thread->lock, deadline))
        continue;
    pthread_mutex_unlock(&thread->lock);
}

void thread_release(struct thread *thread)
{
    pthread_t handle = thread->handle;
    pthread_mutex_lock(&thread->lock);
    bool is_orphan = thread->is_orphan = !thread->has_finished;
    pthread_mutex_unlock(&thread->lock);
    if (is_orphan) {
        pthread_detach(handle);
    } else {
        pthread_join(handle, NULL);
        destroy(thread);
        thread->job.free(thread->job.owner);
    }
}
