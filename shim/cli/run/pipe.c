#include "pipe.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/queue.h>
#include <unistd.h>

#include "signals.h"

#include "base/clock.h"

/* After a stop, a writer that keeps the pipe from emptying is read for this long. */
#define LAST_READS (250 * MILLISECOND)

enum {
    READ_SIZE = 64 * 1024,
    BACKLOG_LIMIT = 128 << 20,
    /* Only a writer that outruns parsing itself gets here, and it then waits for one piece. */
    BACKLOG_CEILING = BACKLOG_LIMIT + (16 << 20),
};

struct piece {
    STAILQ_ENTRY(piece) link;
    size_t len;
    char bytes[];
};

struct pipe_reader {
    int fd;
    int stop_fd;
    pthread_t thread;
    struct piece *taken;
    int error;
    atomic_bool has_ended;
    atomic_size_t n_bytes;

    pthread_mutex_t lock;
    pthread_cond_t has_room;
    STAILQ_HEAD(, piece) pieces;
    bool is_abandoned;
};

static bool add_piece(struct pipe_reader *reader, const char *bytes, size_t len)
{
    struct piece *piece = malloc(sizeof *piece + len);
    if (!piece)
        return false;
    piece->len = len;
    memcpy(piece->bytes, bytes, len);
    pthread_mutex_lock(&reader->lock);
    bool was_empty = STAILQ_EMPTY(&reader->pieces);
    STAILQ_INSERT_TAIL(&reader->pieces, piece, link);
    reader->n_bytes += sizeof *piece + len;
    if (was_empty)
        signals_wake();
    while (reader->n_bytes > BACKLOG_CEILING && !reader->is_abandoned)
        pthread_cond_wait(&reader->has_room, &reader->lock);
    pthread_mutex_unlock(&reader->lock);
    return true;
}

static void *read_all(void *owner)
{
    struct pipe_reader *reader = owner;
    struct pollfd fds[] = {{.fd = reader->fd, .events = POLLIN},
                           {.fd = reader->stop_fd, .events = POLLIN}};
    char bytes[READ_SIZE];
    for (int64_t stops_at = NEVER; clock_now() < stops_at;) {
        if (poll(fds, ARRAY_LEN(fds), -1) < 0)
            continue;
        if (fds[1].revents && stops_at == NEVER)
            stops_at = clock_now() + LAST_READS;
        ssize_t n_read = fds[0].revents ? read(reader->fd, bytes, sizeof bytes) : 0;
        if (n_read < 0 && (errno == EAGAIN || errno == EINTR))
            continue;
        if (n_read < 0 || (n_read && !add_piece(reader, bytes, (size_t)n_read)))
            reader->error = errno;
        if (n_read <= 0 || reader->error)
            break;
    }
    reader->has_ended = true;
    signals_wake();
    return nullptr;
}

struct pipe_reader *pipe_reader_start(int fd)
{
    struct pipe_reader *reader = malloc(sizeof *reader);
    if (!reader)
        return nullptr;
    *reader = (struct pipe_reader){
        .fd = fd,
        .stop_fd = eventfd(0, EFD_CLOEXEC),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_room = PTHREAD_COND_INITIALIZER,
    };
    STAILQ_INIT(&reader->pieces);
    int error =
        reader->stop_fd < 0 ? errno : pthread_create(&reader->thread, nullptr, read_all, reader);
    if (!error)
        return reader;
    if (reader->stop_fd >= 0)
        close(reader->stop_fd);
    free(reader);
    errno = error;
    return nullptr;
}

void pipe_reader_stop(struct pipe_reader *reader)
{
    eventfd_write(reader->stop_fd, 1);
}

void pipe_reader_free(struct pipe_reader *reader)
{
    pipe_reader_stop(reader);
    pthread_mutex_lock(&reader->lock);
    reader->is_abandoned = true;
    pthread_cond_signal(&reader->has_room);
    pthread_mutex_unlock(&reader->lock);
    pthread_join(reader->thread, nullptr);
    while (pipe_reader_take(reader).len)
        continue;
    close(reader->stop_fd);
    free(reader);
}

struct str pipe_reader_take(struct pipe_reader *reader)
{
    free(reader->taken);
    pthread_mutex_lock(&reader->lock);
    struct piece *piece = reader->taken = STAILQ_FIRST(&reader->pieces);
    if (piece) {
        STAILQ_REMOVE_HEAD(&reader->pieces, link);
        reader->n_bytes -= sizeof *piece + piece->len;
        pthread_cond_signal(&reader->has_room);
    }
    pthread_mutex_unlock(&reader->lock);
    return piece ? (struct str){piece->bytes, piece->len} : STR("");
}

bool pipe_reader_is_full(struct pipe_reader *reader)
{
    return reader->n_bytes > BACKLOG_LIMIT;
}

bool pipe_reader_has_ended(struct pipe_reader *reader)
{
    return reader->has_ended;
}

int pipe_reader_error(const struct pipe_reader *reader)
{
    return reader->error;
}
