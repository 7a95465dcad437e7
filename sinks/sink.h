/* A sink declares its keys, and says how a unit is written and how one attempt to deliver went.
 * Its runner owns the queue, the thread, batching, retries and counting. To add one: a folder, and
 * a line in registry.c. */
#pragma once

#include "base/buf.h"
#include "sinks/options.h"
#include "sinks/record/unit.h"

enum {
    MAX_SIGNALS = 8,
    PAYLOAD_LIMIT = 1000000, /* a payload stays below this, the smallest limit of a known backend */
    MAX_FINISH = 16,         /* the bytes that a sink's `finish` may add */
};

enum result {
    RESULT_DELIVERED,
    RESULT_RETRY,    /* it may pass by itself */
    RESULT_MENDABLE, /* the operator can mend it; only acknowledged mode waits for that */
    RESULT_REFUSED,  /* for what the payload holds */
};

/* It is zeroed before each attempt. */
struct attempt {
    enum result result;
    bool was_repeated;   /* it was refused once, and sent again with new credentials */
    bool answered;       /* the destination was reached */
    int64_t n_rejected;  /* as the destination claims */
    int64_t retry_after; /* zero or less: no advice */
    char problem[128];   /* in our own words, such as "HTTP 401"; one warning a minute for each */
    struct str detail;   /* in theirs, not yet scrubbed; it lasts until the next attempt */
};

[[gnu::format(printf, 3, 4)]] void attempt_set(struct attempt *attempt, enum result result,
                                               const char *problem, ...);

struct sink_setup {
    const struct destination *destination;
    enum trace_style trace_style;
    const struct attribute *resource; /* scrubbed */
    size_t n_resource;
    struct credentials *credentials; /* may be NULL */
    bool is_durable; /* the host forgets what was delivered, so that must outlast a crash */
};

struct runner;

/* For a sink whose units are not simply the records. It runs on the intake's thread, and gives
 * the runner its units when they are ready. */
struct stage_type {
    /* What may wait, here or beyond the queue, while delivery works. */
    size_t max_units;
    size_t max_bytes;

    void *(*open)(struct runner *runner, const struct sink_options *options);
    /* Takes over one reference to each record. */
    void (*take)(void *stage, struct record *const *records, size_t n_records, int64_t now);
    /* Releases what one harness holds, or with NULL all that is held. */
    void (*release)(void *stage, const struct str *harness);
    /* Does what is due, and returns when to call again. */
    int64_t (*tick)(void *stage, int64_t now);
    /* Releases all that is held, and frees the stage. */
    void (*close)(void *stage);
};

/* But for check, open and interrupt, all calls come from the runner's thread. */
struct sink_type {
    const char *name;
    /* The first has the sink's name, and enables it when it is true or has a text. */
    const struct key_spec *keys;
    size_t n_keys;
    /* For a sink that sends OTLP: its part of such names as OTEL_EXPORTER_OTLP_LOGS_ENDPOINT. */
    const char *otlp_infix;
    const struct stage_type *stage; /* NULL: each record is one unit, at once */

    /* Optional, and changes nothing: says why these values can never work, or returns NULL. */
    const char *(*check)(const struct key_value *values);
    /* Touches no destination yet. Returns NULL when out of memory. */
    void *(*open)(const struct sink_setup *setup);
    /* A payload is written by these three, into an empty buffer. The first and the last are
     * optional. */
    void (*start)(void *sink, struct buf *out);
    void (*encode)(void *sink, struct buf *out, const struct unit *unit);
    void (*finish)(void *sink, struct buf *out);
    /* One attempt, which should take no longer than `time_left`. */
    void (*deliver)(void *sink, struct str payload, int64_t time_left, struct attempt *attempt);
    /* Optional, from any thread: ends this attempt and all later ones promptly. */
    void (*interrupt)(void *sink);
    void (*close)(void *sink);
};

/* And then NULL. */
extern const struct sink_type *const sink_types[];
