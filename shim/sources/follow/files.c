/* The files that are followed: which is which after a move, and what in each is history. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "private.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"

#define TIME_TO_TURN_UP SECOND
/* Files are dated by a clock that lags the exact one by up to this. */
#define FILE_CLOCK_LAG (20 * MILLISECOND)

enum {
    /* A name this long has a session's ID in it, and so means the same work wherever it is. */
    UNIQUE_NAME_LEN = 20,
};

/* ---- Queues ---------------------------------------------------------------------------------- */

void file_enqueue(struct file *file, enum queue queue)
{
    if (file->queues & 1U << queue)
        return;
    file->queues |= 1U << queue;
    file->follow->n_open += queue == QUEUE_OPEN;
    TAILQ_INSERT_TAIL(&file->follow->queues[queue], file, links[queue]);
    if (queue == QUEUE_UNSAVED)
        follow_save_within(file->follow, SAVE_INTERVAL);
}

void file_dequeue(struct file *file, enum queue queue)
{
    if (!(file->queues & 1U << queue))
        return;
    file->queues &= ~(1U << queue);
    file->follow->n_open -= queue == QUEUE_OPEN;
    TAILQ_REMOVE(&file->follow->queues[queue], file, links[queue]);
}

void file_look_again(struct file *file, int64_t delay)
{
    struct file_list *timed = &file->follow->queues[QUEUE_TIMED];
    file_dequeue(file, QUEUE_TIMED);
    file->due_at = clock_now() + delay;
    file->queues |= 1U << QUEUE_TIMED;
    struct file *earlier = TAILQ_LAST(timed, file_list);
    while (earlier && earlier->due_at > file->due_at)
        earlier = TAILQ_PREV(earlier, file_list, links[QUEUE_TIMED]);
    if (earlier)
        TAILQ_INSERT_AFTER(timed, earlier, file, links[QUEUE_TIMED]);
    else
        TAILQ_INSERT_HEAD(timed, file, links[QUEUE_TIMED]);
}

void file_close(struct file *file)
{
    input_free(file->input);
    file->input = nullptr;
    file_dequeue(file, QUEUE_OPEN);
}

static void stop_catching_up(struct file *file, size_t signal)
{
    struct lane *lane = &file->follow->lanes[signal];
    if (TAILQ_FIRST(&lane->behind) != file)
        return;
    input_free(lane->catching_up);
    lane->catching_up = nullptr;
}

void file_set_behind(struct file *file, size_t signal, bool is_behind)
{
    struct lane *lane = &file->follow->lanes[signal];
    struct share *share = &file->shares[signal];
    if (is_behind == share->is_behind)
        return;
    share->is_behind = is_behind;
    if (is_behind) {
        TAILQ_INSERT_TAIL(&lane->behind, file, shares[signal].link);
        return;
    }
    stop_catching_up(file, signal);
    TAILQ_REMOVE(&lane->behind, file, shares[signal].link);
    lane->backlog -= share->backlog;
    share->backlog = 0;
}

void file_settle(struct file *file)
{
    struct file_position *position = &file->position;
    bool is_behind = false;
    uint64_t backlog = 0;
    FOR_EACH_LANE (signal, file->follow) {
        is_behind |= file->shares[signal].is_behind;
        backlog = MAX_OF(backlog, file->shares[signal].backlog);
    }
    struct file_position settled = *position;
    settled.backlog = backlog + file->n_flights;
    if (file->read_stamp && !is_behind && !file->n_flights) {
        settled.stamp = file->read_stamp;
        settled.resume_at = file->read_to;
    }
    if (memcmp(&settled, position, sizeof settled) != 0) {
        *position = settled;
        file_enqueue(file, QUEUE_UNSAVED);
    }
}

/* ---- History --------------------------------------------------------------------------------- */

static void set_baseline(struct file *file, size_t signal, struct bookmark baseline)
{
    file->baselines[signal] = baseline;
    file->has_new_baselines = true;
    file_enqueue(file, QUEUE_UNSAVED);
}

void file_check_baselines(struct file *file)
{
    FOR_EACH_LANE (signal, file->follow) {
        struct bookmark baseline = file->baselines[signal];
        if (baseline.position > 0 && !input_bookmark_holds(file->path, baseline))
            set_baseline(file, signal, BASELINE_BY_TIME);
    }
}

unsigned file_history(const struct file *file, const struct item *item)
{
    unsigned signals = 0;
    FOR_EACH_LANE (i, file->follow) {
        const struct signal_position *signal = &file->follow->signals[i];
        struct bookmark baseline = file->baselines[i];
        bool is_earlier = item_completed_at(item) < signal->begins_at;
        bool goes_by_time = signal->goes_by_time || !baseline.fingerprint;
        bool is_history = item->position <= baseline.position ? is_earlier || !goes_by_time
                                                              : is_earlier && item->origin.copy;
        signals |= (unsigned)is_history << i;
    }
    return signals;
}

/* What the disk says of a file. */
struct sighting {
    uint64_t identity;
    uint64_t stamp;
    int64_t born_at; /* zero if the file system does not say */
    int64_t written_at;
};

static uint64_t hash_numbers(const int64_t *numbers, size_t n_numbers)
{
    return table_hash((struct str){(const char *)numbers, n_numbers * sizeof *numbers}) | 1;
}

/* A FIFO or a device is no file to follow. */
static bool look_at(const char *path, bool is_database, struct sighting *sighting)
{
    struct statx file, log = {};
    if (statx(AT_FDCWD, path, 0, STATX_BASIC_STATS | STATX_BTIME, &file) != 0 ||
        !S_ISREG(file.stx_mode))
        return false;
    char log_path[PATH_MAX];
    if (is_database && snprintf(log_path, sizeof log_path, "%s-wal", path) < PATH_MAX)
        statx(AT_FDCWD, log_path, 0, STATX_BASIC_STATS, &log);

    /* An inode's number is used again, and a device's may change with a reboot. */
    int64_t born_at = file_born_at(&file);
    const int64_t numbers[] = {(int64_t)file.stx_ino,  born_at,
                               (int64_t)file.stx_size, file_time(file.stx_mtime),
                               (int64_t)log.stx_size,  log.stx_size ? file_time(log.stx_mtime) : 0};
    *sighting =
        (struct sighting){hash_numbers(numbers, 2), hash_numbers(numbers, ARRAY_LEN(numbers)),
                          born_at, MAX_OF(numbers[3], numbers[5])};
    return true;
}

/* Gives a file its baselines for these signals. Returns whether it is all history to them. */
static bool place_baselines(struct file *file, const struct sighting *sighting, unsigned signals)
{
    struct follow *follow = file->follow;
    struct bookmark end = NO_BASELINE;
    bool is_all_history = true;
    FOR_EACH_LANE (i, follow) {
        if (!(signals & 1U << i))
            continue;
        int64_t begins_at = follow->signals[i].begins_at - FILE_CLOCK_LAG;
        bool begins_now = follow->beginning & 1U << i;
        bool is_older = sighting->written_at < begins_at;
        if ((begins_now || is_older) && end.position < 0 && !input_bookmark(file->path, &end))
            end = BASELINE_BY_TIME;
        if (begins_now || is_older)
            set_baseline(file, i, end);
        else if (sighting->born_at && sighting->born_at < begins_at)
            set_baseline(file, i, BASELINE_BY_TIME);
        is_all_history &= is_older || (begins_now && !follow->signals[i].goes_by_time);
    }
    if (is_all_history && signals == all_signals(follow) && end.position != INT64_MAX) {
        file->position.stamp = sighting->stamp;
        file->position.resume_at = end.position;
        file->position.holds_since = 0;
    }
    return is_all_history;
}

/* ---- Which file is which --------------------------------------------------------------------- */

/* Zero for a name that says nothing. An ending such as .jsonl.zst is no part of it. */
static uint64_t name_hash(struct str path)
{
    struct str name = str_before(path_name(path), STR(".json"));
    return name.len >= UNIQUE_NAME_LEN ? table_hash(name) | 1 : 0;
}

static struct file *file_in(const struct intmap *map, uint64_t key)
{
    uintptr_t address = key ? intmap_get(map, key) : 0;
    return (struct file *)address; /* NOLINT(performance-no-int-to-ptr) */
}

static bool index_file(struct file *file)
{
    struct follow *follow = file->follow;
    uint64_t name = name_hash(file->entry.key);
    return intmap_set(&follow->by_identity, file->position.identity, (uintptr_t)file) &&
           (!name || intmap_set(&follow->by_name, name, (uintptr_t)file));
}

static bool set_path(struct file *file, struct str path)
{
    struct table *files = &file->follow->files;
    char *copy = strndup(path.len ? path.data : "", path.len);
    if (!copy)
        return false;
    if (file->path)
        table_remove(files, &file->entry);
    free(file->path);
    file->path = copy;
    file->entry.key = str_from(copy);
    file->is_database = str_ends_with(path, STR(".db"));
    return table_add(files, &file->entry);
}

static struct file *add_file(struct follow *follow, struct str path,
                             const struct file_position *position, const struct bookmark *baselines)
{
    size_t n = follow->n_signals;
    struct file *file = calloc(1, sizeof *file + n * (sizeof(struct share) + sizeof *baselines));
    if (!file)
        return nullptr;
    file->follow = follow;
    file->position = *position;
    file->baselines = (struct bookmark *)(file->shares + n);
    for (size_t i = 0; i < n; i++)
        file->baselines[i] = baselines ? baselines[i] : NO_BASELINE;
    follow->last_id = MAX_OF(follow->last_id, position->id);
    if (set_path(file, path))
        return file;
    free(file->path);
    free(file);
    return nullptr;
}

static bool load_file(void *context, struct str path, const struct file_position *position,
                      const struct bookmark *baselines)
{
    struct follow *follow = context;
    if (table_find(&follow->files, path))
        return true;
    struct file *file = add_file(follow, path, position, baselines);
    return file && index_file(file);
}

bool files_load(struct follow *follow)
{
    return position_load_files(follow->position, load_file, follow);
}

void files_free(struct follow *follow)
{
    TABLE_FOR_EACH (file, file, &follow->files) {
        input_free(file->input);
        free(file->path);
        free(file);
    }
    table_free(&follow->files);
    intmap_free(&follow->by_identity);
    intmap_free(&follow->by_name);
}

static void end_readings(struct file *file)
{
    file_close(file);
    FOR_EACH_LANE (signal, file->follow)
        stop_catching_up(file, signal);
}

/* A new path may hold a known file that has moved, or a copy of one, which has the same history. */
static struct file *meet(struct follow *follow, struct str path, const struct sighting *sighting)
{
    struct file *kin = file_in(&follow->by_identity, sighting->identity);
    if (kin && kin->position.identity != sighting->identity)
        kin = nullptr;
    kin = kin ? kin : file_in(&follow->by_name, name_hash(path));
    if (kin && access(kin->path, F_OK) != 0) {
        end_readings(kin);
        return set_path(kin, path) ? kin : nullptr;
    }
    struct file *file =
        add_file(follow, path,
                 &(struct file_position){.id = follow->last_id + 1, .identity = sighting->identity},
                 kin ? kin->baselines : nullptr);
    if (file && kin)
        file->has_new_baselines = true;
    if (file && !kin) {
        place_baselines(file, sighting, all_signals(follow));
        file->is_seen = true;
    }
    return file;
}

/* At the first sight of a file in this run. */
static void begin_signals(struct file *file, const struct sighting *sighting)
{
    struct follow *follow = file->follow;
    bool has_more = !place_baselines(file, sighting, follow->beginning);
    FOR_EACH_LANE (i, follow)
        has_more |= follow->reaches_back &&
                    sighting->written_at >= follow->signals[i].begins_at - FILE_CLOCK_LAG;
    if (has_more)
        file->position.stamp = (uint64_t)(file->position.resume_at = 0);
    file->is_seen = true;
}

void files_touch(struct follow *follow, const char *path)
{
    struct file *file = table_find(&follow->files, str_from(path));
    struct sighting sighting;
    if (!look_at(path, str_ends_with(str_from(path), STR(".db")), &sighting)) {
        if (file)
            file_vanish(file);
        return;
    }
    bool is_news = !file || file->position.gone_at || file->position.identity != sighting.identity;
    if (!file && !(file = meet(follow, str_from(path), &sighting))) {
        follow_report(follow, path, strerror(ENOMEM));
        return;
    }
    if (file->position.identity != sighting.identity) {
        end_readings(file);
        file->position.identity = sighting.identity;
        file->position.resume_at = file->read_to = 0;
        file->is_foreign = false;
    }
    if (is_news) {
        file->position.gone_at = 0;
        file_enqueue(file, QUEUE_UNSAVED);
        if (!index_file(file))
            follow_report(follow, path, strerror(ENOMEM));
    }
    if (!file->is_seen)
        begin_signals(file, &sighting);

    /* The clock that dates files is coarse, so an open file is read whatever its stamp says. */
    file->stamp = sighting.stamp;
    file->written_at = sighting.written_at;
    if (!file->is_foreign && (file->input || sighting.stamp != file->position.stamp)) {
        file->n_rereads = file->is_database ? DATABASE_REREADS : 0;
        file_enqueue(file, QUEUE_READY);
    }
}

/* ---- Files that go --------------------------------------------------------------------------- */

void file_vanish(struct file *file)
{
    end_readings(file);
    file_dequeue(file, QUEUE_READY);
    if (file->position.gone_at)
        return;
    file->position.gone_at = clock_wall();
    file_enqueue(file, QUEUE_UNSAVED);
    file_look_again(file, TIME_TO_TURN_UP);
}

static bool lives_on(const struct file *file)
{
    const struct file *const others[] = {
        file_in(&file->follow->by_identity, file->position.identity),
        file_in(&file->follow->by_name, name_hash(file->entry.key))};
    for (size_t i = 0; i < ARRAY_LEN(others); i++) {
        if (others[i] && others[i] != file && !others[i]->position.gone_at)
            return true;
    }
    return false;
}

void file_give_up(struct file *file)
{
    struct follow *follow = file->follow;
    uint64_t n_items[POSITION_MAX_SIGNALS] = {};
    bool was_read = file->stamp == file->read_stamp || file->stamp == file->position.stamp;
    bool is_loss = file->is_seen ? !was_read && !file->is_foreign &&
                                       !str_ends_with(file->entry.key, STR(".json"))
                                 : file->position.backlog;
    FOR_EACH_LANE (i, follow) {
        is_loss |= file->shares[i].is_behind;
        n_items[i] = file->is_seen ? file->shares[i].backlog
                                   : MIN_OF(file->position.backlog, follow->signals[i].backlog);
        file_set_behind(file, i, false);
    }
    if (is_loss && !lives_on(file))
        follow->host.lost(follow->host.context, file->path, n_items);
    /* Should it return, it is read again. */
    if (is_loss)
        file->read_stamp = file->position.stamp = 0;
    file->position.holds_since = 0;
    file->position.backlog = file->n_flights;
    file_enqueue(file, QUEUE_UNSAVED);
}

void files_sweep(struct follow *follow)
{
    TABLE_FOR_EACH (file, file, &follow->files) {
        if (file->is_seen)
            continue;
        /* Where it was when these signals began is not known. */
        FOR_EACH_LANE (signal, follow) {
            if (follow->beginning & 1U << signal)
                set_baseline(file, signal, BASELINE_BY_TIME);
        }
        if ((!file->position.gone_at || file->position.backlog) && access(file->path, F_OK) != 0) {
            file->position.gone_at = clock_wall();
            file_give_up(file);
        }
    }
    follow->beginning = 0;
    follow->reaches_back = false;
}
