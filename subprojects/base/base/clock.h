/* Clocks and timed waits. All times are nanoseconds. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

#define MICROSECOND INT64_C(1000)
#define MILLISECOND (1000 * MICROSECOND)
#define SECOND (1000 * MILLISECOND)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define NEVER INT64_MAX

/* Monotonic: for every deadline and interval. */
int64_t clock_now(void);
/* Since the Unix epoch: only for dates, since it can jump. */
int64_t clock_wall(void);

/* A configured duration may be as large as the type, so the sum stops at NEVER. */
static inline int64_t clock_after(int64_t time, int64_t duration)
{
    int64_t sum;
    return __builtin_add_overflow(time, duration, &sum) ? NEVER : sum;
}

/* Initialises a condition variable whose waits follow clock_now(). */
void clock_cond_init(pthread_cond_t *cond);
/* Waits for a signal, and returns false once the deadline has passed. It may wake early. */
bool clock_wait(pthread_cond_t *cond, pthread_mutex_t *lock, int64_t deadline);
