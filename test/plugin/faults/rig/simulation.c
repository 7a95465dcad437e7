#include "simulation.h"

#include <stdatomic.h>

#include <curl/curl.h>

#include "base/str.h"
#include "inside.h"
#include "test/support/items.h"
#include "test/support/must.h"

int64_t __real_clock_now(void);
int64_t __real_clock_wall(void);
bool __real_clock_wait(pthread_cond_t *cond, pthread_mutex_t *mutex, int64_t deadline);
int __real_pthread_cond_signal(pthread_cond_t *cond);
CURLMcode __real_curl_multi_poll(CURLM *, struct curl_waitfd *, unsigned, int, int *);

struct sleeper {
    struct sleeper *next;
    const void *awaited;
    int64_t deadline;
    bool is_woken;
};

static atomic_bool is_on, network_hangs;
static _Atomic int64_t now = HOUR, wall_offset = ITEM_EPOCH;
static atomic_size_t n_stalls;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static struct sleeper *sleepers;
static size_t n_busy;
static int64_t horizon; /* how far time may go */
static int64_t stopwatch_started_at;

/* Wakes those that await this, and those whose time has come. */
static void wake(const void *awaited)
{
    for (struct sleeper **link = &sleepers; *link;) {
        struct sleeper *sleeper = *link;
        if (sleeper->awaited == awaited || sleeper->deadline <= now) {
            *link = sleeper->next;
            sleeper->is_woken = true;
            n_busy++;
            pthread_cond_broadcast(&changed);
        } else {
            link = &sleeper->next;
        }
    }
}

static void move_on_if_idle(void)
{
    if (n_busy)
        return;
    int64_t next = horizon;
    for (const struct sleeper *sleeper = sleepers; sleeper; sleeper = sleeper->next)
        next = MIN_OF(next, sleeper->deadline);
    MUST(next != NEVER); /* or all wait for each other */
    now = MAX_OF(now, next);
    wake(NULL);
    pthread_cond_broadcast(&changed);
}

/* Lets go of the caller's mutex, if any, only once a signal can no longer be missed. */
static void sleep_on(const void *awaited, int64_t deadline, pthread_mutex_t *mutex)
{
    pthread_mutex_lock(&lock);
    struct sleeper sleeper = {sleepers, awaited, deadline, false};
    sleepers = &sleeper;
    n_stalls += awaited == &n_stalls;
    if (mutex)
        pthread_mutex_unlock(mutex);
    n_busy--;
    move_on_if_idle();
    while (!sleeper.is_woken)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock); /* NOLINT(clang-analyzer-core.StackAddressEscape): wake unlinks */
}

static void wake_locked(const void *awaited)
{
    pthread_mutex_lock(&lock);
    wake(awaited);
    pthread_mutex_unlock(&lock);
}

void simulation_start(void)
{
    is_on = true;
    network_hangs = false;
}

int64_t simulated_now(void)
{
    return now;
}

int64_t simulated_wall(void)
{
    return now + wall_offset;
}

void jump_wall_clock(int64_t by)
{
    wall_offset += by;
}

void simulation_join(void)
{
    pthread_mutex_lock(&lock);
    n_busy++;
    pthread_mutex_unlock(&lock);
}

void simulation_leave(void)
{
    pthread_mutex_lock(&lock);
    n_busy--;
    move_on_if_idle();
    pthread_mutex_unlock(&lock);
}

void pass_time(int64_t duration)
{
    pthread_mutex_lock(&lock);
    horizon = now + duration;
    move_on_if_idle();
    while (n_busy || now < horizon)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
}

void stopwatch_start(void)
{
    pthread_mutex_lock(&lock);
    n_busy++;
    horizon = is_on ? NEVER : now;
    stopwatch_started_at = now;
    pthread_mutex_unlock(&lock);
}

int64_t stopwatch_stop(void)
{
    pthread_mutex_lock(&lock);
    n_busy--;
    horizon = now;
    int64_t elapsed = now - stopwatch_started_at;
    pthread_mutex_unlock(&lock);
    return elapsed;
}

void expect_hung_network(void)
{
    network_hangs = true;
}

void stall(void)
{
    sleep_on(&n_stalls, NEVER, NULL);
    n_stalls--;
}

size_t n_stalled(void)
{
    return n_stalls;
}

void end_stalls(void)
{
    wake_locked(&n_stalls);
}

static bool is_simulated(void)
{
    return is_inside_plugin() && is_on;
}

int64_t __wrap_clock_now(void)
{
    return is_simulated() ? now : __real_clock_now();
}

int64_t __wrap_clock_wall(void)
{
    return is_simulated() ? simulated_wall() : __real_clock_wall();
}

bool __wrap_clock_wait(pthread_cond_t *cond, pthread_mutex_t *mutex, int64_t deadline)
{
    if (!is_simulated())
        return __real_clock_wait(cond, mutex, deadline);
    if (now < deadline) {
        sleep_on(cond, deadline, mutex);
        pthread_mutex_lock(mutex);
    }
    return now < deadline;
}

int __wrap_pthread_cond_signal(pthread_cond_t *cond)
{
    if (is_simulated())
        wake_locked(cond);
    return __real_pthread_cond_signal(cond);
}

CURLMcode __wrap_curl_multi_poll(CURLM *multi, struct curl_waitfd *fds, unsigned n_fds, int timeout,
                                 int *n_ready)
{
    bool hangs = is_simulated() && network_hangs;
    if (hangs)
        simulation_leave();
    CURLMcode result = __real_curl_multi_poll(multi, fds, n_fds, timeout, n_ready);
    if (hangs)
        simulation_join();
    return result;
}
