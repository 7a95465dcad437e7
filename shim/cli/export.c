/* The export command: reads each input once, to its end. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli.h"
#include "print/say.h"
#include "run/launches.h"
#include "run/pace.h"
#include "run/pipe.h"
#include "run/signals.h"

#include "base/clock.h"
#include "shim/sources/input.h"

/* With --since, a call this young that has no result is taken to be running still. */
#define MAY_BE_RUNNING HOUR

enum {
    READ_SIZE = 64 * 1024,
    MAX_REMEMBERED = 3 << 20, /* items, in 64 MiB */
};

struct export {
    struct run run;
    struct pace pace;
    struct workspace workspace;
    struct output output;
    struct intmap seen;
    struct launches launches;
    int64_t started_at;
    bool is_in_stream;
    bool has_only_files;     /* no input is a folder or a stream */
    const char *traceparent; /* while standard input is read */
};

/* ---- Items ----------------------------------------------------------------------------------- */

static bool is_out_of_range(const struct export *export, const struct item *item)
{
    const struct options *options = export->run.options;
    int64_t age = item_completed_at(item) ? export->started_at - item_completed_at(item) : 0;
    return options->has_since &&
           (age > options->since ||
            (item->is_unfinished && !export->is_in_stream && age < MAY_BE_RUNNING));
}

/* History that an agent has copied has the keys of the original. A daemon's stream is not checked,
 * since it has no end. */
static bool is_repeat(const struct export *export, const struct item *item)
{
    return item->abi.key.len && !export->run.options->live &&
           intmap_get(&export->seen, item_hash(item));
}

static void remember(struct export *export, const struct item *item)
{
    if (export->seen.n_entries == MAX_REMEMBERED)
        intmap_free(&export->seen);
    if (item->abi.key.len && !export->run.options->live)
        intmap_set(&export->seen, item_hash(item), true);
}

static void offer(struct export *export, const struct item *item)
{
    struct run *run = &export->run;
    ht_status status = HT_BUSY;
    if (run->options->live)
        status = pace_offer_live(&export->pace, &item->abi);
    else if (!run->has_given_up)
        status = pace_offer_lossless(&export->pace, &item->abi);
    run_note_offer(run, item, status);
    for (size_t i = 0; status == HT_BUSY && i < MAX_SIGNALS; i++)
        run->n_lost[i]++;
}

/* The writer of a stream may be an agent, which must outlive a dead collector. What a service has
 * taken from a pipe is read to its end, so that each loss is counted. */
static bool may_read_on(struct export *export)
{
    struct run *run = &export->run;
    bool may = run_carry_on(run) || export->pace.pipe || (export->is_in_stream && !stop_requested);
    run->is_cut_short |= !may;
    return may;
}

static bool on_item(void *context, struct item *item)
{
    struct export *export = context;
    struct run *run = &export->run;
    run_reload(run);
    if (!may_read_on(export))
        return false;
    if (export->has_only_files)
        launches_note(&export->launches, item);
    if (item_is_activity(item) && (is_out_of_range(export, item) || is_repeat(export, item)))
        return true;

    bool is_admitted = run_admit(run, item);
    /* A copy answers for more folders than its original, which gets its own verdict. */
    if (is_admitted || !item->origin.copy)
        remember(export, item);
    if (!item->abi.traceparent.len)
        item->abi.traceparent = ht_str_of(str_from(export->traceparent));
    if (is_admitted && item_is_activity(item))
        offer(export, item);
    else if (is_admitted)
        host_offer(&run->host, &item->abi);
    return true;
}

static void on_error(void *export, const char *path, uint64_t line, const char *message)
{
    run_error(&((struct export *)export)->run, path, line, message);
}

/* ---- Inputs ---------------------------------------------------------------------------------- */

/* Both return an errno value, or zero. */
static int read_directly(struct export *export, struct input *input, int fd)
{
    char bytes[READ_SIZE];
    while (run_reload(&export->run), may_read_on(export)) {
        if (!signals_wait(fd, 0)) {
            input_pause(input);
            if (!run_sleep(&export->run, fd, NEVER))
                continue;
        }
        ssize_t n_read = read(fd, bytes, sizeof bytes);
        if (n_read < 0 && errno != EAGAIN)
            return errno;
        if (!n_read || (n_read > 0 && !input_feed(input, (struct str){bytes, (size_t)n_read})))
            break;
    }
    return 0;
}

static int read_through_thread(struct export *export, struct input *input, int fd)
{
    struct run *run = &export->run;
    struct pipe_reader *pipe = export->pace.pipe = pipe_reader_start(fd);
    if (!pipe)
        return errno;
    int error = 0;
    for (;;) {
        run_reload(run);
        run_carry_on(run);
        if (stop_requested)
            pipe_reader_stop(pipe);
        bool had_ended = pipe_reader_has_ended(pipe);
        struct str bytes = pipe_reader_take(pipe);
        if (bytes.len ? !input_feed(input, bytes) : had_ended) {
            error = had_ended ? pipe_reader_error(pipe) : 0;
            break;
        }
        if (!bytes.len) {
            input_pause(input);
            signals_wait(-1, run->check_at);
        }
    }
    export->pace.pipe = nullptr;
    pipe_reader_free(pipe);
    return error;
}

static void read_stream(struct export *export, const char *name, int fd)
{
    struct run *run = &export->run;
    struct input *input = input_new(&export->workspace, &export->output,
                                    &(struct input_options){.name = name, .is_pipe = true});
    if (!input)
        return;
    if (isatty(fd))
        complain("reading from the terminal; name a transcript or a folder to read that instead");
    struct stat status;
    export->is_in_stream = fstat(fd, &status) == 0 && !S_ISREG(status.st_mode);
    int error = run->options->live && export->is_in_stream ? read_through_thread(export, input, fd)
                                                           : read_directly(export, input, fd);
    if (error)
        run_error(run, name, 0, strerror(error));
    if (run->options->live && export->is_in_stream && run->options->n_operands < 2)
        run_begin_stopping(run);
    /* A service that is stopped may be in the middle of a line, or of a call. */
    if (!stop_requested)
        input_finish(input);
    input_free(input);
    export->is_in_stream = false;
}

static void read_input(struct export *export, const char *path)
{
    struct stat status;
    if (strcmp(path, "-") == 0) {
        export->traceparent = getenv("TRACEPARENT");
        read_stream(export, "<stdin>", STDIN_FILENO);
        export->traceparent = nullptr;
        return;
    }
    if (stat(path, &status) != 0 || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) {
        input_read_all(&export->workspace, &export->output, path);
        return;
    }
    /* Opening a FIFO would otherwise wait for its writer, deaf to signals. */
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0) {
        run_error(&export->run, path, 0, strerror(errno));
        return;
    }
    read_stream(export, path, fd);
    close(fd);
}

static bool names_only_files(const struct options *options)
{
    struct stat status;
    for (size_t i = 0; i < options->n_operands; i++) {
        if (stat(options->operands[i], &status) != 0 || !S_ISREG(status.st_mode))
            return false;
    }
    return options->n_operands;
}

int run_export(const struct options *options)
{
    struct export export = {
        .pace.run = &export.run,
        .output = {&export, on_item, on_error, nullptr},
        .started_at = clock_wall(),
        .has_only_files = names_only_files(options),
    };
    struct run *run = &export.run;
    int status =
        run_start(run, options, (struct host_mode){.flags = options->live ? 0 : HT_INIT_LOSSLESS});
    if (status == EXIT_OK) {
        if (options->live)
            say_fields(HT_LOG_INFO, "ready", nullptr, 0);
        if (!options->n_operands)
            read_input(&export, "-");
        for (size_t i = 0; i < options->n_operands && may_read_on(&export); i++)
            read_input(&export, options->operands[i]);
        pace_drain(&export.pace);
        run_stop(run);
        if (export.launches.n_without_work && !run->is_cut_short)
            complain("the work of %zu subagent%s is not in these files; name the session's folder "
                     "to export it",
                     export.launches.n_without_work,
                     export.launches.n_without_work == 1 ? "" : "s");
        status = run_report(run);
    }
    intmap_free(&export.seen);
    launches_free(&export.launches);
    workspace_free(&export.workspace);
    run_free(run);
    return status;
}
