/* Empties a pipe into memory on a thread of its own, so that its writer never waits for us. */
#pragma once

#include "base/str.h"

struct pipe_reader;

/* NULL, with errno set, on failure. The thread calls signals_wake whenever it has news. */
struct pipe_reader *pipe_reader_start(int fd);
void pipe_reader_free(struct pipe_reader *reader);

/* The oldest bytes that have not been taken, until the next call. Empty if there are none now. */
struct str pipe_reader_take(struct pipe_reader *reader);
/* Makes the thread end once the pipe is empty. */
void pipe_reader_stop(struct pipe_reader *reader);

/* Whether the backlog has passed its limit, so that it must be taken without delay. */
bool pipe_reader_is_full(struct pipe_reader *reader);
/* Whether no more will come, though some may be left to take. */
bool pipe_reader_has_ended(struct pipe_reader *reader);
/* After the end: an errno value, or zero. */
int pipe_reader_error(const struct pipe_reader *reader);
