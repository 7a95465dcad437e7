#include "tail.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "shim/transcript/crush-store.h"
#include "shim/transcript/crush.h"

enum {
    CHUNK_SIZE = 128 * 1024
};

static bool is_in_history(const struct tail *tail)
{
    return tail->crush ? crush_row(tail->crush) <= tail->history : tail->offset < tail->history;
}

static bool is_replayed(const struct tail *tail, const ht_item *item)
{
    return (item->time ? item_time(item) : tail->history_until) >= tail->replay_from;
}

static bool pass_item(void *context, ht_item *item)
{
    struct tail *tail = context;
    struct tail_output *output = tail->output;
    bool is_new = tail->is_database || seen_add(&tail->seen, item);
    if (is_new && !output->stopped && (!is_in_history(tail) || is_replayed(tail, item)))
        output->stopped = !output->theirs->item(output->theirs->context, item);
    return !output->stopped;
}

static void pass_error(void *context, const char *path, uint64_t line, const char *message)
{
    struct tail *tail = context;
    if (!is_in_history(tail) || tail->history_until >= tail->replay_from)
        tail->output->theirs->error(tail->output->theirs->context, path, line, message);
}

/* Once, until the transcript can be read again. */
static bool fail(struct tail *tail, const char *message)
{
    if (!tail->is_failing)
        tail->output->theirs->error(tail->output->theirs->context, tail->path, 0, message);
    tail->is_failing = true;
    return false;
}

void tail_close(struct tail *tail)
{
    crush_free(tail->crush);
    transcript_free(tail->transcript);
    tail->crush = NULL;
    tail->transcript = NULL;
    seen_forget(&tail->seen, 0);
    if (tail->offset >= tail->history) {
        tail->history = tail->offset;
        tail->replay_from = NEVER;
    }
    tail->offset = 0;
}

/* ---- A file ---------------------------------------------------------------------------------- */

static void start_over(struct tail *tail)
{
    if (tail->offset < tail->history)
        seen_forget(&tail->seen, tail->history_until);
    seen_note_rewrite(&tail->seen);
    transcript_free(tail->transcript);
    tail->transcript = NULL;
    tail->offset = 0;
    tail->history = 0;
}

static bool feed(struct tail *tail, struct str bytes, int64_t size)
{
    if (!tail->transcript)
        tail->transcript = transcript_new_found(
            tail->path, &(struct transcript_output){tail, pass_item, pass_error});
    if (!tail->transcript)
        return fail(tail, strerror(ENOMEM));
    transcript_feed(tail->transcript, bytes);
    int64_t end = tail->offset + (int64_t)bytes.len;
    if (end >= size || end == tail->history)
        transcript_pause(tail->transcript);
    tail->offset = end;
    return true;
}

static bool read_chunk(struct tail *tail, int fd, int64_t size)
{
    char bytes[SEAM_SIZE + CHUNK_SIZE];
    size_t n_seam = (size_t)MIN_OF(tail->offset, SEAM_SIZE);
    /* A chunk is all history or all news. */
    int64_t wanted =
        is_in_history(tail) ? MIN_OF(tail->history - tail->offset, CHUNK_SIZE) : CHUNK_SIZE;
    ssize_t n = pread(fd, bytes, n_seam + (size_t)wanted, tail->offset - (int64_t)n_seam);
    if (n < 0)
        return fail(tail, strerror(errno));
    tail->is_failing = false;
    if (size < tail->history || (size_t)n < n_seam || memcmp(bytes, tail->seam, n_seam) != 0) {
        start_over(tail);
        return true;
    }
    if ((size_t)n == n_seam || !feed(tail, (struct str){bytes + n_seam, (size_t)n - n_seam}, size))
        return false;
    n_seam = (size_t)MIN_OF(tail->offset, SEAM_SIZE);
    memcpy(tail->seam, bytes + n - n_seam, n_seam);
    return tail->offset < size;
}

/* The file is open only meanwhile: there may be more of them than descriptors. */
bool tail_read_file(struct tail *tail)
{
    int fd = open(tail->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return errno != ENOENT && fail(tail, strerror(errno));
    struct stat status;
    bool has_more =
        fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && read_chunk(tail, fd, status.st_size);
    close(fd);
    return has_more;
}

/* ---- A database ------------------------------------------------------------------------------ */

bool tail_read_database(struct tail *tail, struct str cwd, bool is_last_try)
{
    if (!tail->crush)
        tail->crush =
            crush_new(tail->path, &(struct transcript_output){tail, pass_item, pass_error});
    if (!tail->crush)
        return fail(tail, strerror(ENOMEM));
    enum crush_status status = crush_read(tail->crush, cwd);
    /* Once the history has been read, any change to its rows is news. */
    if (status == CRUSH_DONE)
        tail->history = 0;
    if (status != CRUSH_FAILED)
        tail->is_failing = false;
    else if (is_last_try && str_ends_with(str_from(tail->path), STR("/" CRUSH_DATABASE)))
        fail(tail, crush_error(tail->crush));
    return status == CRUSH_MORE;
}
