#include "input.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "database.h"
#include "jsonl/decompress.h"
#include "jsonl/lines.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"

enum {
    CHUNK_SIZE = 128 * 1024,
    FINGERPRINT_BYTES = 1024,
};

/* How long a record or a new database may keep a followed file waiting. */
#define LONGEST_WAIT (3 * SECOND)

struct input {
    struct reader reader;
    struct input_options options;
    struct lines lines;
    struct zstd zstd;
    struct database database;
    bool is_database;

    int fd;
    int64_t offset;
    /* As they were when the end was last reached. */
    struct stat status;
    uint64_t fingerprint;

    int64_t waits_until;
    char strings[];
};

struct input *input_new(struct workspace *workspace, const struct output *output,
                        const struct input_options *options)
{
    struct buf path = {0};
    if (!options->is_pipe)
        store_put_absolute(&path, options->name);
    struct str name = str_from(options->name);
    struct input *input = path.failed ? NULL : calloc(1, sizeof *input + name.len + path.len + 2);
    if (input) {
        char *room = input->strings;
        input->options = *options;
        input->reader =
            (struct reader){.workspace = workspace, .output = output, .known_to = options->from};
        input->reader.name = input->options.name = str_keep(&room, ht_str_of(name)).data;
        input->reader.path = path.len ? str_keep(&room, ht_str_of(buf_str(&path))).data : NULL;
        input->lines = (struct lines){
            .reader = &input->reader,
            .is_found = options->is_found,
            .must_be_document = options->is_found && str_ends_with(name, STR(".json")),
        };
        input->database = (struct database){
            .reader = &input->reader,
            .resume_at = options->from,
            .is_found = options->is_found,
            .is_followed = options->is_followed,
        };
        input->fd = -1;
    } else {
        output->error(output->context, options->name, 0, strerror(ENOMEM));
    }
    buf_free(&path);
    return input;
}

static void close_file(struct input *input)
{
    if (input->fd >= 0)
        close(input->fd);
    input->fd = -1;
}

void input_free(struct input *input)
{
    if (!input)
        return;
    close_file(input);
    lines_free(&input->lines);
    zstd_free(&input->zstd);
    database_free(&input->database);
    free(input);
}

bool input_is_known(const struct input *input)
{
    return input->lines.format || input->database.format;
}

bool input_is_holding(const struct input *input)
{
    return input->reader.n_held;
}

int64_t input_resume_at(const struct input *input)
{
    return input->is_database ? input->database.resume_at : input->offset;
}

bool input_is_candidate(struct str path)
{
    for (const struct source *const *source = sources; *source; source++) {
        if ((*source)->private_names && str_is_one_of(path_name(path), (*source)->private_names))
            return false;
    }
    return str_ends_with(path, STR(".jsonl")) || str_ends_with(path, STR(".jsonl.zst")) ||
           str_ends_with(path, STR(".json")) || str_ends_with(path, STR(".db"));
}

/* ---- Bytes ----------------------------------------------------------------------------------- */

bool input_feed(struct input *input, struct str bytes)
{
    bool is_compressed = input->zstd.stream || (!input->offset && zstd_has_magic(bytes));
    input->offset += (int64_t)bytes.len;
    if (is_compressed)
        zstd_feed(&input->zstd, &input->lines, bytes);
    else
        lines_feed(&input->lines, bytes);
    return !input->reader.is_stopped;
}

void input_pause(struct input *input)
{
    lines_pause(&input->lines);
}

void input_finish(struct input *input)
{
    input->reader.may_wait = false;
    if (input->is_database) {
        database_finish(&input->database);
        return;
    }
    zstd_finish(&input->zstd, &input->reader);
    lines_finish(&input->lines);
}

/* ---- Files ----------------------------------------------------------------------------------- */

static uint64_t fingerprint(int fd, int64_t end)
{
    char bytes[FINGERPRINT_BYTES];
    int64_t len = MIN_OF(end, (int64_t)sizeof bytes);
    ssize_t n_read = pread(fd, bytes, (size_t)len, end - len);
    return table_hash((struct str){bytes, (size_t)MAX_OF(n_read, 0)}) | 1;
}

static bool is_database(int fd)
{
    char magic[sizeof DATABASE_MAGIC];
    return pread(fd, magic, sizeof magic, 0) == sizeof magic &&
           memcmp(magic, DATABASE_MAGIC, sizeof magic) == 0;
}

bool input_bookmark(const char *path, struct bookmark *bookmark)
{
    int fd = file_open_regular(path);
    if (fd < 0)
        return false;
    bool has_rows = is_database(fd);
    bookmark->position = lseek(fd, 0, SEEK_END);
    bookmark->fingerprint = fingerprint(fd, bookmark->position);
    close(fd);
    if (has_rows)
        *bookmark = (struct bookmark){.position = database_end(path)};
    return bookmark->position >= 0;
}

bool input_bookmark_holds(const char *path, struct bookmark bookmark)
{
    if (!bookmark.fingerprint)
        return true;
    int fd = file_open_regular(path);
    if (fd < 0)
        return false;
    bool holds = fingerprint(fd, bookmark.position) == bookmark.fingerprint;
    close(fd);
    return holds;
}

static enum read_status fail(struct input *input, int error)
{
    if (error == ENOENT || error == ENOTDIR)
        return READ_GONE;
    const struct output *output = input->reader.output;
    output->error(output->context, input->reader.name, 0, strerror(error));
    return READ_FAILED;
}

static bool was_rewritten(const struct input *input, const struct stat *now)
{
    const struct stat *then = &input->status;
    bool was_written = now->st_mtim.tv_sec != then->st_mtim.tv_sec ||
                       now->st_mtim.tv_nsec != then->st_mtim.tv_nsec;
    return now->st_ino != then->st_ino ||
           (was_written && now->st_size == then->st_size && now->st_size == input->offset) ||
           fingerprint(input->fd, input->offset) != input->fingerprint;
}

/* Only what was written a moment ago can still be incomplete. */
static void allow_waiting(struct input *input, const struct stat *status)
{
    bool is_fresh = status->st_mtim.tv_sec >= (clock_wall() - LONGEST_WAIT) / SECOND;
    input->reader.may_wait = input->options.is_followed && is_fresh && !input->zstd.stream &&
                             (!input->waits_until || clock_now() < input->waits_until);
}

static enum read_status open_file(struct input *input)
{
    struct stat status;
    input->fd = file_open_regular(input->reader.name);
    if (input->fd < 0 || fstat(input->fd, &status) != 0)
        return fail(input, errno);
    if (input->offset && was_rewritten(input, &status))
        return READ_CHANGED;
    input->status = status;
    allow_waiting(input, &status);
    return READ_MORE;
}

static enum read_status read_chunk(struct input *input)
{
    struct buf *chunk = &input->reader.workspace->chunk;
    if (!buf_reserve(chunk, CHUNK_SIZE))
        return fail(input, ENOMEM);
    ssize_t n_read = pread(input->fd, chunk->data, CHUNK_SIZE, input->offset);
    if (n_read < 0)
        return fail(input, errno);
    struct str bytes = {chunk->data, (size_t)n_read};
    if (!input->offset &&
        str_starts_with(bytes, (struct str){DATABASE_MAGIC, sizeof DATABASE_MAGIC})) {
        input->is_database = true;
        close_file(input);
        return READ_MORE;
    }

    input_feed(input, bytes);
    if (n_read < CHUNK_SIZE)
        lines_pause(&input->lines);
    if (input->reader.waits) {
        input->offset = lines_rewind(&input->lines);
        return READ_LATER;
    }
    return input->reader.is_stopped ? READ_FOREIGN : n_read < CHUNK_SIZE ? READ_IDLE : READ_MORE;
}

static enum read_status read_rows(struct input *input)
{
    struct stat status;
    if (stat(input->reader.name, &status) != 0)
        return fail(input, errno);
    if (status.st_ino != input->status.st_ino)
        return READ_CHANGED;
    /* Its writer may be busy with it, though the changes are in another file. */
    status.st_mtim.tv_sec = clock_wall() / SECOND;
    allow_waiting(input, &status);
    return database_read(&input->database);
}

static enum read_status read_bytes(struct input *input)
{
    enum read_status status = input->fd < 0 ? open_file(input) : READ_MORE;
    if (status == READ_MORE)
        status = read_chunk(input);
    if (status != READ_MORE && input->fd >= 0 && input->options.is_followed)
        input->fingerprint = fingerprint(input->fd, input->offset);
    if (status != READ_MORE)
        close_file(input);
    return status;
}

enum read_status input_read(struct input *input)
{
    enum read_status status = input->is_database ? read_rows(input) : read_bytes(input);
    if (status != READ_LATER)
        input->waits_until = 0;
    else if (!input->waits_until)
        input->waits_until = clock_now() + LONGEST_WAIT;
    return status;
}
