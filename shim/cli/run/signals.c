#include "signals.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>

#include "base/clock.h"
#include "base/str.h"

atomic_bool stop_requested;
atomic_bool reload_requested;

/* Keeps a signal that comes just before the wait from being slept through. */
static int alarm_fd;

void signals_wake(void)
{
    eventfd_write(alarm_fd, 1);
}

static void on_signal(int number)
{
    int saved_errno = errno;
    atomic_store(number == SIGHUP ? &reload_requested : &stop_requested, true);
    signals_wake();
    errno = saved_errno;
}

bool signals_catch(bool reloads)
{
    alarm_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (alarm_fd < 0)
        return false;
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (reloads)
        sigaction(SIGHUP, &action, NULL);
    /* A log reader that has gone, or a log that is full, is no reason to lose what is queued. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return true;
}

bool signals_wait(int fd, int64_t deadline)
{
    struct pollfd fds[] = {{.fd = fd, .events = POLLIN}, {.fd = alarm_fd, .events = POLLIN}};
    int64_t left = deadline - clock_now();
    struct timespec timeout = {0};
    if (left > 0)
        timeout = (struct timespec){left / SECOND, left % SECOND};

    ppoll(fds, ARRAY_LEN(fds), deadline == NEVER ? NULL : &timeout, NULL);
    eventfd_t n_signals;
    if (fds[1].revents)
        eventfd_read(alarm_fd, &n_signals);
    return fds[0].revents;
}
