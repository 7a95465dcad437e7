/* A thread that is a good guest, and that its owner can walk away from. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

struct thread_job {
    const char *name;
    void (*run)(void *owner);
    void (*free)(void *owner); /* called by whoever leaves last */
    void *owner;
};

/* Embedded in the owner. */
struct thread {
    struct thread_job job;
    pthread_t handle;
    pthread_mutex_t lock;
    pthread_cond_t finished;
    bool has_finished;
    bool is_orphan;
};

/* No signal that can be blocked reaches the thread, so neither SIGPIPE nor SIGXFSZ can kill the
 * host. On failure there is nothing to release. */
bool thread_start(struct thread *thread, struct thread_job job);
/* Waits until the job has run, or the deadline. */
void thread_wait(struct thread *thread, int64_t deadline);
/* Frees the owner: now if the job has run, or else on the thread itself, if ever it ends. */
void thread_release(struct thread *thread);
