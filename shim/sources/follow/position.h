/* The position on disk: an SQLite file that says which items each signal has finished with, and
 * which files hold nothing else. It has paths, hashes and numbers, and no text of a transcript. */
#pragma once

#include "shim/sources/input.h"

enum {
    POSITION_MAX_SIGNALS = 8
};

/* A signal takes no item that was there before it began. */
struct signal_position {
    char name[32];
    int64_t begins_at; /* zero if the signal is new */
    bool goes_by_time; /* it began in the past, so where a file ended says nothing */
    uint64_t backlog;  /* for `doctor` */
};

/* A file that was made after a signal began has no baseline for it. One that has been rewritten
 * since has a baseline of all, in which only the items' times tell. */
#define NO_BASELINE ((struct bookmark){.position = -1})
#define BASELINE_BY_TIME ((struct bookmark){.position = INT64_MAX})

struct file_position {
    int64_t id;
    uint64_t identity;   /* of the file itself, whatever its path */
    uint64_t stamp;      /* of its contents when every signal had last finished with them */
    int64_t resume_at;   /* the input's `from`, as of then */
    int64_t holds_since; /* when it was last written, if its reader then held items; else zero */
    int64_t gone_at;     /* zero while it exists */
    uint64_t backlog;    /* items that only the file has, for the signal that is furthest behind */
};

struct position;

/* Signals are numbered as in `signals`, whose names the caller sets, and a set of them is a mask.
 * Each of these returns false on a failure, which position_error then describes. */
struct position *position_new(const char *folder);
bool position_open(struct position *position, struct signal_position *signals, size_t n_signals);
void position_free(struct position *position);
const char *position_error(const struct position *position);

/* `baselines` has one for each signal. */
typedef bool position_file_visitor(void *context, struct str path, const struct file_position *file,
                                   const struct bookmark *baselines);
bool position_load_files(struct position *position, position_file_visitor *visit, void *context);
typedef bool position_item_visitor(void *context, uint64_t item, unsigned signals);
bool position_load_items(struct position *position, uint64_t session, position_item_visitor *visit,
                         void *context);

/* All that is saved between these two is kept, or none of it. */
void position_begin(struct position *position);
bool position_commit(struct position *position);
void position_save_signals(struct position *position, const struct signal_position *signals);
/* `baselines` is NULL if they have not changed. */
void position_save_file(struct position *position, struct str path,
                        const struct file_position *file, const struct bookmark *baselines);
void position_save_item(struct position *position, uint64_t session, uint64_t item,
                        unsigned signals);
/* A session's items are remembered for as long as any file that holds it. */
void position_save_session(struct position *position, uint64_t session, int64_t file);

/* For `doctor`, beside a running `watch`. Returns how many signals it has filled in, or -1. */
int position_peek(struct position *position, struct signal_position *signals);
