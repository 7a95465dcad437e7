/* Shared by the parts of a follower: files.c knows which files there are, dispatch.c takes their
 * items to the signals, follow.c decides what to read next, and start.c sets them up. */
#pragma once

#include <sys/queue.h>

#include "follow.h"
#include "ledger.h"
#include "tree.h"

#include "base/clock.h"

#define SAVE_INTERVAL SECOND

/* A file as one signal sees it. */
struct share {
    bool is_behind; /* the live reading has passed items that this signal had no room for */
    uint64_t backlog;
    TAILQ_ENTRY(file) link;
};

enum {
    /* SQLite announces a commit before it can be read, so a database is read again this often. */
    DATABASE_REREADS = 4
};

enum queue {
    QUEUE_READY,   /* to be read */
    QUEUE_TIMED,   /* to be looked at again, the soonest first */
    QUEUE_OPEN,    /* has an input, the least recently read first */
    QUEUE_UNSAVED, /* differs from the position */
    N_QUEUES
};

TAILQ_HEAD(file_list, file);

struct file {
    struct table_entry entry; /* by path */
    struct follow *follow;
    char *path;
    struct file_position position;
    bool has_new_baselines;
    bool is_seen; /* in this run */

    uint64_t stamp;         /* when it was last looked at */
    uint64_t reading_stamp; /* when the reading under way began */
    uint64_t read_stamp;    /* when the last reading that reached the end began */
    int64_t read_to;        /* the input's resume_at after that reading */
    int64_t written_at;
    bool is_database;
    bool is_foreign;
    unsigned n_rereads;
    int64_t due_at;

    struct input *input; /* the live reading, or NULL */
    struct output output;
    uint64_t last_session;
    size_t n_flights; /* of its items, offered or parked and not finished */

    unsigned queues;
    TAILQ_ENTRY(file) links[N_QUEUES];
    /* One of each for each signal. */
    struct bookmark *baselines;
    struct share shares[];
};

/* One signal. */
struct lane {
    struct follow *follow;
    /* Items that wait for room, so that a short wait costs no second reading. */
    STAILQ_HEAD(, parked) parked;
    size_t n_parked;
    size_t n_parked_bytes;
    int64_t holds_reading_until;

    struct file_list behind;
    uint64_t backlog;
    struct input *catching_up; /* reads the first file that is behind, or is NULL */
    struct output output;
    int64_t catches_up_at;
};

struct follow {
    struct follow_host host;
    struct workspace workspace;
    struct tree *tree;
    struct position *position;
    struct ledger ledger;

    size_t n_signals;
    struct signal_position signals[POSITION_MAX_SIGNALS];
    struct lane lanes[POSITION_MAX_SIGNALS];
    LIST_HEAD(, flight) flights;

    struct table files;
    struct intmap by_identity;
    struct intmap by_name;
    int64_t last_id;
    struct file_list queues[N_QUEUES];
    size_t n_open;

    /* While the stores are first walked. */
    unsigned beginning; /* the signals that begin in this run */
    bool reaches_back;  /* some signal now begins earlier than it did */

    int64_t save_at; /* NEVER while the position is current */
    bool cannot_save;
    int64_t finish_at; /* by the wall clock: when some quiet file's held items may be due */
};

#define FOR_EACH_LANE(signal, follow) \
    for (size_t signal = 0; (signal) < (follow)->n_signals; (signal)++)

static inline unsigned all_signals(const struct follow *follow)
{
    return (1U << follow->n_signals) - 1;
}

/* ---- files.c --------------------------------------------------------------------------------- */

bool files_load(struct follow *follow);
void files_free(struct follow *follow);
/* Looks at a path, and wakes its file if there is anything new in it. */
void files_touch(struct follow *follow, const char *path);
/* After the first walk: deals with the files that it did not find. */
void files_sweep(struct follow *follow);

void file_enqueue(struct file *file, enum queue queue);
void file_dequeue(struct file *file, enum queue queue);
void file_look_again(struct file *file, int64_t delay);
void file_close(struct file *file);
/* Nothing is at its path. It is given a moment to turn up elsewhere, and then to file_give_up. */
void file_vanish(struct file *file);
void file_give_up(struct file *file);
/* Before a reading from the start: a baseline is void if the file has been rewritten. */
void file_check_baselines(struct file *file);
/* The signals for which an item was there before they began. */
unsigned file_history(const struct file *file, const struct item *item);
/* Moves its position on, if every signal has finished with all that has been read. */
void file_settle(struct file *file);
void file_set_behind(struct file *file, size_t signal, bool is_behind);

/* ---- dispatch.c ------------------------------------------------------------------------------ */

/* Takes an item of the live reading, or for one signal that catches up. False: it cannot go on. */
bool dispatch_live(struct file *file, struct item *item);
bool dispatch_catch_up(struct file *file, struct item *item, size_t signal);
/* Offers what is parked for a signal, as far as there is room. */
void dispatch_parked(struct follow *follow, size_t signal);
void dispatch_free(struct follow *follow);

/* ---- follow.c -------------------------------------------------------------------------------- */

void follow_save_within(struct follow *follow, int64_t delay);
void follow_report(struct follow *follow, const char *path, const char *message);
