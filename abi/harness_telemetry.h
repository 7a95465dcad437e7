/* The harness telemetry plugin ABI: all that a host or a plugin needs. C99 or C++11.
 *
 * A host loads the plugin with RTLD_NOW | RTLD_LOCAL, calls its one exported symbol for the
 * vtable, and then:
 *
 *     init -> { on_item | reload | stats }* -> shutdown
 *
 * Rules that hold for every call:
 *
 *   Growth     A struct starts with its size, and a minor version only appends members. The
 *              reader copies the bytes that both sides know into a zeroed struct, so zero always
 *              means "as before". The writer of an out-struct fills no more than the size it is
 *              given. Zero every struct before filling it. Unknown flags are ignored.
 *   Strings    Pointer and length, never terminated, any bytes. Zero length means absent, and the
 *              pointer may then be NULL. All pointers are borrowed until the call returns.
 *   Times      Nanoseconds since the Unix epoch. Zero or less means unknown.
 *   Instances  All state hangs off an instance, and several may run in one process.
 *   Manners    The plugin is a guest. It installs no signal handler, never exits or writes to the
 *              standard streams, opens everything close-on-exec, and leaves the environment,
 *              umask, locale and working directory alone. An instance does not survive fork.
 */
#ifndef HARNESS_TELEMETRY_H
#define HARNESS_TELEMETRY_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Host and plugin must agree on the major. Any two minors work together: a plugin ignores what is
 * marked as newer than its own minor, so a host that depends on it checks ht_plugin.abi_minor. */
#define HT_ABI_MAJOR 1
#define HT_ABI_MINOR 1

typedef struct ht_str {
    const char *data;
    uint64_t len;
} ht_str;

/* Negative is a fault and positive an expected outcome, also for values added later. */
typedef int32_t ht_status;
enum {
    HT_OK = 0,
    HT_WITHHELD = 1, /* no consent, or no destination: discarded, and not a loss */
    HT_BUSY = 2,     /* lossless or acknowledged mode, no room: not taken, so offer it again */
    HT_DROPPED = 3,  /* default mode, intake full: lost, and counted as dropped_observer */
    HT_IGNORED = 4,  /* an item kind that this plugin does not know */

    HT_ERROR_ARGUMENT = -1, /* something required is absent, or a struct's size is below 8 */
    HT_ERROR_VERSION = -2,  /* the host speaks another major */
    HT_ERROR_CONFIG = -3,   /* the configuration is wrong; the message says where */
    HT_ERROR_SYSTEM = -4    /* out of memory or threads */
};

/* A buffer of the caller's. A failed call writes a terminated message there, cut to fit. It
 * starts with "FILE:LINE: " when a line is at fault, and never holds a credential. */
typedef struct ht_error {
    char *message; /* may be NULL */
    uint64_t capacity;
} ht_error;

/* ---- What the plugin tells the host ---------------------------------------------------------- */

enum {
    HT_LOG_DEBUG = 1,
    HT_LOG_INFO = 2,
    HT_LOG_WARN = 3,
    HT_LOG_ERROR = 4
};

typedef struct ht_field {
    ht_str key;
    ht_str value;
} ht_field;

/* One structured log line. It holds no credential, but may hold any bytes: escape them. */
typedef struct ht_log_entry {
    uint32_t size;
    uint32_t level; /* HT_LOG_* */
    ht_str message;
    const ht_field *fields;
    uint64_t n_fields;
} ht_log_entry;

/* One resolved setting, fit to print: a header's value is a fingerprint, and a URL has no
 * userinfo or query. An OTEL_* variable that is set and has no effect is reported as
 * "ignored.VARIABLE", with the reason for its value. */
typedef struct ht_setting {
    uint32_t size;
    uint32_t reserved;
    ht_str name; /* "logs.endpoint", "logs.header.authorization", "events_file.path", ... */
    ht_str value;
    ht_str source; /* "env", "env_file", "file" or "default" */

    /* Since 1.1. */
    uint64_t line; /* of a key of [telemetry] that is reported under its own name; else zero */
} ht_setting;

/* What a harness's own export_telemetry says. */
enum {
    HT_OPT_UNSET = 0,
    HT_OPT_IN = 1,
    HT_OPT_OUT = 2
};

/* One harness that the configuration defines, for hosts that attribute sessions themselves. A
 * project file that does not load is reported as one harness, "<project>/", which opts out. */
typedef struct ht_harness {
    uint32_t size;
    uint16_t opt;         /* HT_OPT_* */
    uint16_t contributes; /* 1 when its items pass the gate, given a destination */
    ht_str name;          /* "<project>/<harness>" when a project file defines it */
    ht_str agent;         /* its `harness` key, such as "claude-code" */
    ht_str workdir;       /* absolute, with symbolic links left as they are; absent if unset */
    ht_str file;          /* where it is defined */
    uint64_t line;

    /* Since 1.1. */
    uint64_t opt_line;  /* of its export_telemetry, in `file`; zero if unset */
    ht_str transcripts; /* its `transcripts` key: the agent whose format it writes */
    ht_str problem;     /* why its file, workdir or consent may not be read as it was meant */
} ht_harness;

/* Since 1.1. Items that one signal has finished with: each was delivered, or was refused for what
 * it holds and counted as lost, or is nothing to this signal. Tickets come in any order. */
typedef struct ht_acknowledgement {
    uint32_t size;
    uint32_t signal; /* its index in ht_stats.signals */
    const uint64_t *tickets;
    uint64_t n_tickets;
} ht_acknowledgement;

/* ---- init and reload ------------------------------------------------------------------------- */

enum {
    /* For a host that replays history. Nothing is evicted, and a full intake answers HT_BUSY. */
    HT_INIT_LOSSLESS = 1 << 0,
    /* Resolve and report the configuration, start nothing, and return no instance. */
    HT_INIT_CHECK_ONLY = 1 << 1
};

enum {
    HT_DECLARED_OPT_OUT = 1 << 0
};

/* Since 1.1. A harness whose definition the host holds, and whose file it does not. Declaring one
 * can never opt it in: it follows its definition in a file, if any, and else export_all. */
typedef struct ht_declared_harness {
    ht_str name;    /* such as "<project>/<harness>" */
    uint64_t flags; /* HT_DECLARED_* */
} ht_declared_harness;

typedef struct ht_init_args {
    uint32_t size;
    uint16_t abi_major; /* HT_ABI_MAJOR and HT_ABI_MINOR, as the host was compiled */
    uint16_t abi_minor;
    uint64_t flags; /* HT_INIT_* */

    /* The global file: TOML, or libconfig when the path ends in ".cfg". No path, or no file at
     * it, is an empty configuration. */
    ht_str config_path;
    /* The project files in use. A "<project>/<harness>" that none of them defines is withheld,
     * unless it is declared. A file that is missing or wrong withholds its project, with a
     * warning, and fails nothing. */
    const ht_str *project_files;
    uint64_t n_project_files;

    ht_str host_version; /* exported as service.version */
    /* The host's environment as "NAME=value". The plugin reads no other. */
    const ht_str *env;
    uint64_t n_env;

    /* The callbacks are optional, and each receives `context` unchanged. It is an integer so
     * that a garbage-collected host can pass a handle. */
    uintptr_t context;
    /* [any thread, several at once, until shutdown returns] It may call on_item and stats, but
     * not reload or shutdown. It is never called from within on_item or stats. While it runs, the
     * thread that called it exports nothing. */
    void (*log)(uintptr_t context, const ht_log_entry *entry);
    /* [within init, on its thread] Once per setting; never when there is no destination. */
    void (*report_setting)(uintptr_t context, const ht_setting *setting);
    /* [within init and each successful reload, on its thread] Once per harness. */
    void (*report_harness)(uintptr_t context, const ht_harness *harness);

    /* Since 1.1. */
    const ht_declared_harness *declared;
    uint64_t n_declared;
    /* Setting this asks for acknowledged mode, which is for a host that can find its items again.
     * Nothing is then evicted, and a batch is retried for as long as its failure can be mended,
     * as an outage, a wrong credential or a full disk can. A signal that is stuck runs out of room
     * and holds up no other. Each signal acknowledges each ticket that it took at most once. What
     * it has not acknowledged when shutdown returns is its `backlog`, for the host to offer again.
     * [any thread, several at once, until shutdown returns] The rules of `log` apply. */
    void (*acknowledge)(uintptr_t context, const ht_acknowledgement *acknowledgement);
} ht_init_args;

typedef struct ht_reload_args {
    uint32_t size;
    uint32_t reserved;
    const ht_str *project_files; /* these replace the earlier list */
    uint64_t n_project_files;

    /* Since 1.1. These replace the earlier list too. */
    const ht_declared_harness *declared;
    uint64_t n_declared;
} ht_reload_args;

/* ---- Items ----------------------------------------------------------------------------------- */

enum {
    HT_ITEM_TOOL = 1, /* a tool call */
    HT_ITEM_MARK = 2, /* a prompt, a compaction, a subagent, a provider error, ... */
    /* The next two keep their place among the items. They are never busy and never dropped:
     * more than the intake can hold merge into one flush. */
    HT_ITEM_EXIT = 3,  /* `harness` left running: export its sessions' spans now */
    HT_ITEM_FLUSH = 4, /* export every session, and send partial batches now */
    /* Since 1.1. The host has been told to stop, and has items left to offer. shutdown_timeout
     * runs from the first of these, so that it covers both them and the flush. */
    HT_ITEM_STOPPING = 5
};

enum {
    HT_ITEM_IS_ERROR = 1 << 0, /* the tool call failed, or the turn that a turn-end closes */
    HT_ITEM_OPT_OUT = 1 << 1,  /* withhold it. A host can narrow consent, never widen it. */
    /* Since 1.1. A tool call's text may repeat words of a prompt, as a search's query does. Under
     * omit_prompts the tool's name takes its place. */
    HT_ITEM_QUOTES_PROSE = 1 << 2
};

/* Of each string the plugin keeps this many bytes, and of each list this many entries. */
#define HT_MAX_STRING 65536
#define HT_MAX_TARGETS 32
#define HT_MAX_ATTRIBUTES 32

enum {
    HT_ATTRIBUTE_STRING = 0,
    HT_ATTRIBUTE_INTEGER = 1
};

/* Since 1.1. One more fact about an item, for its log record, its line and its span. It is left
 * out if its name is empty, is a built-in field's or repeats an earlier one, or if its type is
 * unknown. */
typedef struct ht_attribute {
    ht_str name;
    uint32_t type; /* HT_ATTRIBUTE_* */
    uint32_t reserved;
    ht_str string;
    int64_t integer;
} ht_attribute;

/* Pass text as the transcript has it. The plugin redacts, repairs and caps it. A tool call or a
 * mark requires `harness` and `session_key`. */
typedef struct ht_item {
    uint32_t size;
    uint32_t kind;  /* HT_ITEM_TOOL, ... */
    uint64_t flags; /* HT_ITEM_IS_ERROR, ... */

    ht_str harness;     /* harness.name: the name that consent is looked up by */
    ht_str adapter;     /* agent.adapter, such as "claude-code" */
    ht_str session_key; /* names the session for good; the trace ID is its hash */
    ht_str session_id;  /* agent.session.id */
    ht_str session_title;
    ht_str session_cwd;
    ht_str model;
    int64_t session_started_at;

    int64_t seq;         /* position in the session; a mark takes that of the next tool call */
    ht_str timestamp;    /* the transcript's own text. It is hashed into the item's ID, and
                            starts the span when it is valid RFC 3339. */
    int64_t time;        /* when it happened. Unknown: `timestamp`, else `observed_at`. */
    int64_t observed_at; /* when the host saw it. Unknown: when the plugin takes it. */
    int64_t end_time;    /* when it finished. Unknown: the span ends at a later item. */

    ht_str name; /* the tool's name, or the mark's type: "user-message", "compaction",
                    "subagent", "error" or any other */
    ht_str text; /* the tool call's summary, or the mark's note. Never a tool's output. */

    /* Tool calls only. */
    ht_str action; /* "search", "read", "edit", "exec", "verify" or "other" */
    const ht_str *targets;
    uint64_t n_targets;
    int64_t result_bytes;
    int64_t outside_count; /* paths touched outside the working directory */

    /* Since 1.1. An item that sets none of these is exported as under 1.0.
     *
     * A key is the host's own name for an item, unique in its session. It is hashed as given and
     * never exported. The item's ID is then the first 8 bytes of
     *     SHA-256("harness-item:" + the session's trace ID + ":key:" + key)
     * and its span lies under that of `parent_key`, else of `turn_key`, else under none, whether
     * or not that item ever arrives. With an `end_time` it goes with the next batch.
     *
     * Among marks with a key:
     *   "user-message"  opens a turn, whose key is its own. Its span waits for the turn's end.
     *                   With another `turn_key` it was typed during that turn, and lies under it.
     *   "response"      is one call of the model, and has a span. Its text is dropped.
     *   "error"         fails the turn `turn_key`, and gives that turn's span its attributes
     *                   error.type and http.response.status_code. With a `parent_key` other than
     *                   its `turn_key` it is a subagent's, and does neither.
     *   "turn-end"      closes the turn `turn_key` at `time`, and gives that turn's span its
     *                   attribute agent.duration_ms. Its text is dropped. With HT_ITEM_IS_ERROR it
     *                   fails the turn, as an error does. If `turn_key` is its own key, the turn
     *                   had no prompt, and this mark has the turn's span.
     *   "subagent"      with a `parent_key` and an `end_time` that equals its `time` only notes a
     *                   launch. Under trace_style = "genai" it then has no span. */
    ht_str key;
    ht_str parent_key;
    ht_str turn_key;
    int64_t turn_started_at; /* for a turn-end that has the turn's span */
    const ht_attribute *attributes;
    uint64_t n_attributes;
    /* The W3C trace context in which the session runs, the same for each of its items. A turn
     * links to it, or under trace_style = "genai" is its child. A malformed one is ignored.
     * Without one, a "genai" turn's trace ID is the last 16 bytes of the hash of its key. */
    ht_str traceparent;

    uint64_t ticket;  /* in acknowledged mode, the host's number for this offer; zero for none */
    uint64_t signals; /* bit N offers it to the Nth of ht_stats.signals; zero, to all */
} ht_item;

/* ---- Stats ----------------------------------------------------------------------------------- */

enum {
    HT_HEALTH_OK = 0,
    HT_HEALTH_STALLED = 1, /* the batch in flight is overdue */
    HT_HEALTH_FAILING = 2  /* attempts fail, one after another. It ends with a success, or soon
                              after the signal has nothing left to send. */
};

/* One enabled signal, counted in its own unit (records, spans or lines) since init.
 * Units taken = exported + rejected + failed + dropped_queue + dropped_observer + pending
 *               + backlog. */
typedef struct ht_signal_stats {
    uint32_t size;
    uint32_t health; /* HT_HEALTH_* */
    char name[32];   /* terminated: "logs", "traces", "events_file", or one added later */

    uint64_t exported;         /* acknowledged by the destination */
    uint64_t rejected;         /* refused in a partial success */
    uint64_t failed;           /* in a batch that was refused, given up or abandoned */
    uint64_t dropped_queue;    /* evicted from the queue, or still there at the shutdown deadline */
    uint64_t dropped_observer; /* items lost before conversion; every signal counts each */
    uint64_t pending;          /* queued, in flight, or waiting in a session */
    uint64_t queue_length;
    uint64_t room; /* how many more items can be offered before it must evict, or be busy */

    uint64_t requests_success; /* attempts, by result */
    uint64_t requests_retryable;
    uint64_t requests_permanent;
    uint64_t requests_answered; /* attempts that reached the destination, whatever it said */
    uint64_t batches_expired;   /* given up because their time for retries ran out */

    int64_t last_success_at; /* zero until the first */
    char last_error[512];    /* terminated, redacted UTF-8; empty until the first */

    /* Since 1.1. Not delivered and not lost, since the host can offer them again. The plugin
     * counts those that it still held at shutdown in acknowledged mode, and a host may add its own
     * before it shows the stats. */
    uint64_t backlog;
} ht_signal_stats;

/* An item takes the lengths of its strings from the intake's bytes, plus at most the first of
 * these, plus the second for each attribute. */
#define HT_ITEM_OVERHEAD 512
#define HT_ATTRIBUTE_OVERHEAD 32

/* To lose nothing to a burst in default mode, offer no more items than intake_room, and than the
 * room of each signal whose health is HT_HEALTH_OK, and no more bytes than intake_room_bytes;
 * then read the stats again. To drain, offer HT_ITEM_FLUSH and wait until intake_pending and
 * every signal's pending are zero. */
typedef struct ht_stats {
    uint32_t size;
    /* Out: the enabled signals. Zero means no destination, so the host can skip its observer. */
    uint32_t n_signals;
    /* In: an array of the caller's, of which the first n_signals are filled as far as they fit.
     * Set the first element's size: it is the stride. May be NULL when max_signals is zero. */
    ht_signal_stats *signals;
    uint64_t max_signals;

    /* Items not yet converted. One that is just being handed on may also count in a signal. */
    uint64_t intake_pending;
    uint64_t intake_room;
    uint64_t intake_room_bytes;

    /* Since 1.1. What is left of shutdown_timeout, in nanoseconds: all of it until the first
     * HT_ITEM_STOPPING. */
    int64_t shutdown_time_left;
} ht_stats;

/* ---- The plugin ------------------------------------------------------------------------------ */

typedef struct ht_instance ht_instance;

enum {
    HT_PLUGIN_EXPORTS = 1 << 0 /* unset: it withholds every item, whatever the configuration */
};

typedef struct ht_plugin {
    uint32_t size;
    uint16_t abi_major;
    uint16_t abi_minor;
    uint64_t flags; /* HT_PLUGIN_* */
    ht_str name;    /* these two live as long as the library is loaded */
    ht_str version;

    /* Reads the configuration and starts exporting. With no destination it succeeds too, with an
     * instance that withholds everything and has no thread, file or socket. On failure nothing is
     * left to clean up and *instance is NULL. `error` may be NULL, and under HT_INIT_CHECK_ONLY
     * so may `instance`.
     * [any thread] [reads files] */
    ht_status (*init)(const ht_init_args *args, ht_instance **instance, const ht_error *error);

    /* Offers one item. Consent is decided now, and the strings are copied before it returns.
     * [any thread, several at once] [never waits for I/O or room] */
    ht_status (*on_item)(ht_instance *instance, const ht_item *item);

    /* Reads the configuration again. Consent changes for the next item; a change to [telemetry]
     * only logs a warning. Headers are read again from env_file. On failure the old consent
     * stays. `error` may be NULL.
     * [any thread, beside any call but shutdown] [reads files] */
    ht_status (*reload)(ht_instance *instance, const ht_reload_args *args, const ht_error *error);

    /* Takes a snapshot.
     * [any thread, several at once] [never waits for I/O] */
    ht_status (*stats)(ht_instance *instance, ht_stats *stats);

    /* Flushes, with one attempt per batch, and frees the instance, even if it refuses
     * `final_stats`. It returns within shutdown_timeout, plus the time of any log callback that it
     * waits for. No callback follows, and the library may then be closed. `final_stats` may be
     * NULL; nothing in it is pending.
     * [any thread, once, after every other call on the instance has returned] */
    ht_status (*shutdown)(ht_instance *instance, ht_stats *final_stats);
} ht_plugin;

/* The one symbol that a plugin exports. It does no work, and returns the same vtable each time.
 * [any thread] */
#define HT_PLUGIN_SYMBOL "harness_telemetry_plugin"
typedef const ht_plugin *ht_plugin_entry(void);

#if defined(__GNUC__)
__attribute__((visibility("default")))
#endif
const ht_plugin *harness_telemetry_plugin(void);

#ifdef __cplusplus
}
#endif

#endif
