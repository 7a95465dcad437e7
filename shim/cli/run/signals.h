/* What the operator asks for by signal, and a wait that such a request ends. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

extern atomic_bool stop_requested;   /* SIGINT or SIGTERM */
extern atomic_bool reload_requested; /* SIGHUP; the reader clears it */

/* False, with errno set, when there is no descriptor to spare. */
bool signals_catch(bool reloads);

/* From any thread: ends the wait below, or the next one. */
void signals_wake(void);

/* Waits until `fd` is readable, which alone returns true, or for the deadline or a signal. `fd`
 * may be -1. */
bool signals_wait(int fd, int64_t deadline);
