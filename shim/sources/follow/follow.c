/* Decides what to read next: the files that have changed in turn, and for each signal that is
 * behind and has room, the first file that it has to catch up on. */
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "private.h"

#include "base/clock.h"

#define POLL_FOR_ROOM (10 * MILLISECOND)
#define READ_LATER_DELAY (100 * MILLISECOND)
#define SAVE_RETRY (5 * SECOND)
/* Only after this long without a write is a call with no result taken for dead. A person may well
 * leave a question from the agent unanswered overnight. */
#define FINISH_AFTER (24 * HOUR)

enum {
    MAX_OPEN_INPUTS = 16384,
    SAVE_AT_CHANGES = 16384,
    MAX_UNSAVED_CHANGES = 1 << 20, /* with more than this that cannot be saved, reading stops */
    FOREIGN_BYTES = 64 * 1024,     /* a file this long that is no transcript will not become one */
};

void follow_report(struct follow *follow, const char *path, const char *message)
{
    follow->host.error(follow->host.context, path, 0, message);
}

/* ---- Saving ---------------------------------------------------------------------------------- */

void follow_save_within(struct follow *follow, int64_t delay)
{
    if (!follow->cannot_save && (follow->save_at == NEVER || !delay))
        follow->save_at = clock_now() + delay;
}

bool follow_save(struct follow *follow)
{
    struct file_list *unsaved = &follow->queues[QUEUE_UNSAVED];
    if (follow->save_at == NEVER)
        return true;
    position_begin(follow->position);
    position_save_signals(follow->position, follow->signals);
    ledger_save(&follow->ledger);
    for (struct file *file = TAILQ_FIRST(unsaved); file;
         file = TAILQ_NEXT(file, links[QUEUE_UNSAVED]))
        position_save_file(follow->position, file->entry.key, &file->position,
                           file->has_new_baselines ? file->baselines : nullptr);
    if (!position_commit(follow->position)) {
        if (!follow->cannot_save)
            follow->host.position_error(follow->host.context, position_error(follow->position));
        follow->cannot_save = true;
        follow->save_at = clock_now() + SAVE_RETRY;
        return false;
    }
    ledger_saved(&follow->ledger);
    for (struct file *file; (file = TAILQ_FIRST(unsaved)); file_dequeue(file, QUEUE_UNSAVED))
        file->has_new_baselines = false;
    follow->cannot_save = false;
    follow->save_at = NEVER;
    return true;
}

uint64_t follow_backlog(const struct follow *follow, size_t signal)
{
    return follow->lanes[signal].backlog + follow->lanes[signal].n_parked;
}

void follow_set_backlog(struct follow *follow, size_t signal, uint64_t backlog)
{
    if (follow->signals[signal].backlog != backlog)
        follow_save_within(follow, 0);
    follow->signals[signal].backlog = backlog;
}

/* ---- The live reading ------------------------------------------------------------------------ */

static bool on_live_item(void *file, struct item *item)
{
    return dispatch_live(file, item);
}

static void on_live_error(void *context, const char *path, uint64_t line, const char *message)
{
    const struct follow_host *host = &((struct file *)context)->follow->host;
    host->error(host->context, path, line, message);
}

static struct input *open_input(struct file *file, const struct output *output)
{
    file_check_baselines(file);
    return input_new(&file->follow->workspace, output,
                     &(struct input_options){.name = file->path,
                                             .is_found = true,
                                             .is_followed = true,
                                             .from = file->position.resume_at});
}

static bool open_live(struct file *file)
{
    struct follow *follow = file->follow;
    if (follow->n_open == MAX_OPEN_INPUTS)
        file_close(TAILQ_FIRST(&follow->queues[QUEUE_OPEN]));
    /* This reading counts them anew. */
    FOR_EACH_LANE (signal, follow) {
        follow->lanes[signal].backlog -= file->shares[signal].backlog;
        file->shares[signal].backlog = 0;
    }
    file->output = (struct output){file, on_live_item, on_live_error, nullptr};
    return (file->input = open_input(file, &file->output));
}

static bool is_finished(const struct file *file)
{
    return clock_wall() - file->written_at >= FINISH_AFTER;
}

static void note_holding(struct file *file, bool is_holding)
{
    struct follow *follow = file->follow;
    int64_t holds_since = is_holding ? MAX_OF(file->written_at, 1) : 0;
    if (holds_since != file->position.holds_since)
        file_enqueue(file, QUEUE_UNSAVED);
    file->position.holds_since = holds_since;
    /* By the hour, so that many such files cost one search. */
    if (is_holding)
        follow->finish_at =
            MIN_OF(follow->finish_at, clock_after(holds_since / HOUR * HOUR, HOUR + FINISH_AFTER));
}

static void reach_end(struct file *file)
{
    static const int64_t reread_delays[DATABASE_REREADS] = {30 * SECOND, 2 * SECOND,
                                                            200 * MILLISECOND, 20 * MILLISECOND};
    /* The last is for a commit that a busy disk holds up, and nothing waits for it. */
    if (file->n_rereads && !is_finished(file))
        file_look_again(file, reread_delays[--file->n_rereads]);
    else
        file->n_rereads = 0;
    if (file->n_rereads)
        return;
    bool is_over = input_is_holding(file->input) && is_finished(file);
    if (is_over)
        input_finish(file->input);
    note_holding(file, !is_over && input_is_holding(file->input));
    file->read_stamp = file->reading_stamp;
    file->read_to = input_resume_at(file->input);
    if (is_over || is_finished(file) || !input_is_known(file->input))
        file_close(file);
}

static void pass_over(struct file *file)
{
    struct stat status;
    bool was_cut_short = input_is_known(file->input);
    file_close(file);
    if (was_cut_short)
        return;
    file->read_stamp = file->reading_stamp;
    file->is_foreign = !file->is_database && stat(file->path, &status) == 0 &&
                       status.st_size > FOREIGN_BYTES &&
                       !str_ends_with(file->entry.key, STR(".json"));
}

static void read_live(struct file *file)
{
    file_dequeue(file, QUEUE_READY);
    if (!file->input && !open_live(file))
        return;
    file_dequeue(file, QUEUE_OPEN);
    file_enqueue(file, QUEUE_OPEN);
    file->reading_stamp = file->stamp;

    switch (input_read(file->input)) {
    case READ_CHANGED:
        file_close(file);
        file->position.resume_at = file->read_to = 0;
        [[fallthrough]];
    case READ_MORE:
        file_enqueue(file, QUEUE_READY);
        break;
    case READ_IDLE:
        reach_end(file);
        break;
    case READ_LATER:
        file_look_again(file, READ_LATER_DELAY);
        break;
    case READ_FOREIGN:
        pass_over(file);
        break;
    case READ_FAILED:
        break;
    case READ_GONE:
        file_vanish(file);
        break;
    }
    file_settle(file);
}

/* Files take turns. Each holds a descriptor between two of its turns, so only a few are begun. */
static void read_next(struct follow *follow)
{
    enum {
        MAX_UNDER_WAY = 64
    };
    struct file_list *ready = &follow->queues[QUEUE_READY];
    struct file *file = TAILQ_FIRST(ready);
    read_live(file);
    struct file *ahead = TAILQ_FIRST(ready);
    for (int i = 0; i < MAX_UNDER_WAY && ahead; i++)
        ahead = TAILQ_NEXT(ahead, links[QUEUE_READY]);
    if (ahead && ahead != file && TAILQ_LAST(ready, file_list) == file) {
        TAILQ_REMOVE(ready, file, links[QUEUE_READY]);
        TAILQ_INSERT_BEFORE(ahead, file, links[QUEUE_READY]);
    }
}

/* ---- Catching up ----------------------------------------------------------------------------- */

static size_t signal_of(const struct lane *lane)
{
    return (size_t)(lane - lane->follow->lanes);
}

static bool on_missed_item(void *context, struct item *item)
{
    struct lane *lane = context;
    return dispatch_catch_up(TAILQ_FIRST(&lane->behind), item, signal_of(lane));
}

/* The live reading has reported it. */
static void ignore_error(void *context, const char *path, uint64_t line, const char *message)
{
    (void)context, (void)path, (void)line, (void)message;
}

/* Returns when to go on. */
static int64_t catch_up(struct lane *lane)
{
    struct file *file = TAILQ_FIRST(&lane->behind);
    lane->output = (struct output){lane, on_missed_item, ignore_error, nullptr};
    if (!lane->catching_up && !file->position.gone_at)
        lane->catching_up = open_input(file, &lane->output);
    if (!lane->catching_up)
        return clock_now() + READ_LATER_DELAY;

    enum read_status status = input_read(lane->catching_up);
    if (status == READ_MORE || status == READ_LATER)
        return status == READ_MORE ? 0 : clock_now() + READ_LATER_DELAY;
    if (status == READ_IDLE && is_finished(file))
        input_finish(lane->catching_up);
    input_free(lane->catching_up);
    lane->catching_up = nullptr;
    if (status == READ_GONE) {
        file_vanish(file);
    } else if (status == READ_IDLE || status == READ_FOREIGN) {
        file_set_behind(file, signal_of(lane), false);
        file_settle(file);
    } else if (status == READ_FAILED) {
        /* It may become readable again, and must not hold up the others meanwhile. */
        TAILQ_REMOVE(&lane->behind, file, shares[signal_of(lane)].link);
        TAILQ_INSERT_TAIL(&lane->behind, file, shares[signal_of(lane)].link);
        return clock_now() + SECOND;
    }
    return 0;
}

/* ---- Steps ----------------------------------------------------------------------------------- */

static int64_t run_timers(struct follow *follow, int64_t now)
{
    struct file *file;
    while ((file = TAILQ_FIRST(&follow->queues[QUEUE_TIMED])) && file->due_at <= now) {
        file_dequeue(file, QUEUE_TIMED);
        if (file->position.gone_at)
            file_give_up(file);
        else
            file_enqueue(file, QUEUE_READY);
    }
    return file ? file->due_at : NEVER;
}

/* Returns when the next is due, by clock_now. */
static int64_t wake_quiet_files(struct follow *follow, int64_t now)
{
    int64_t date = clock_wall();
    if (date >= follow->finish_at) {
        follow->finish_at = NEVER;
        TABLE_FOR_EACH (file, file, &follow->files) {
            if (!file->position.holds_since || !file->is_seen || file->position.gone_at)
                continue;
            if (is_finished(file))
                file_enqueue(file, QUEUE_READY);
            else
                note_holding(file, true);
        }
    }
    return follow->finish_at == NEVER ? NEVER : clock_after(now, follow->finish_at - date);
}

int64_t follow_step(struct follow *follow)
{
    int64_t next = tree_read(follow->tree) ? 0 : NEVER;
    int64_t now = clock_now();
    int64_t timers_at = run_timers(follow, now), quiet_at = wake_quiet_files(follow, now);

    bool may_read = ledger_n_unsaved(&follow->ledger) < MAX_UNSAVED_CHANGES;
    bool is_held = false;
    FOR_EACH_LANE (signal, follow) {
        struct lane *lane = &follow->lanes[signal];
        dispatch_parked(follow, signal);
        if (!lane->n_parked && may_read && !TAILQ_EMPTY(&lane->behind)) {
            if (now >= lane->catches_up_at)
                lane->catches_up_at = catch_up(lane);
            next = MIN_OF(next, lane->catches_up_at);
        }
        /* Room can come without an acknowledgement, but only while deliveries succeed. */
        if (lane->n_parked && follow->host.healthy(follow->host.context) & 1U << signal) {
            next = MIN_OF(next, now + POLL_FOR_ROOM);
            is_held |= now < lane->holds_reading_until;
        }
    }
    if (may_read && !is_held && !TAILQ_EMPTY(&follow->queues[QUEUE_READY])) {
        read_next(follow);
        next = 0;
    }

    bool is_due = follow->save_at <= clock_now() ||
                  (ledger_n_unsaved(&follow->ledger) >= SAVE_AT_CHANGES && !follow->cannot_save);
    if (is_due)
        follow_save(follow);
    return MIN_OF(MIN_OF(next, follow->save_at), MIN_OF(timers_at, quiet_at));
}

int follow_fd(const struct follow *follow)
{
    return tree_fd(follow->tree);
}
