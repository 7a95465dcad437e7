/* Runs the real program as a user would, in a home of its own that is also its working directory.
 * $CLI names the program. */
#pragma once

#include <signal.h>
#include <sys/types.h>

#include "test/support/support.h"

/* A configuration that sends every harness to events.jsonl at once. More keys may follow. */
#define TO_FILE "[telemetry]\nevents_file = '~/events.jsonl'\nbatch_interval = '10ms'\n"
#define ALL_TO_FILE TO_FILE "export_all = true\n"

struct run {
    const char *home;
    const char *variable; /* "NAME=value" to add to the environment, or NULL */
    int terminal;         /* if not zero, standard error goes here */
    pid_t pid;
    int input; /* our end of its standard input */
};

/* Writes ~/harness.toml, which $HARNESS_CONFIG names. */
struct run run_new(const char *config);
/* Makes a folder in the home, and returns its path. */
const char *run_mkdir(const struct run *run, const char *name);

#define START(run, ...) run_start(run, (const char *[]){__VA_ARGS__, NULL})
void run_start(struct run *run, const char *const *args);
void run_send(struct run *run, const char *text);
/* These return the exit status. run_wait leaves standard input open, and run_end closes it. */
int run_wait(struct run *run);
int run_end(struct run *run);
int run_stop(struct run *run, int signal);
/* From start to end, with this text as standard input. */
#define RUN(run, input, ...) (START(run, __VA_ARGS__), run_send(run, input), run_end(run))

/* A file of the home so far, or "". */
const char *run_file(const struct run *run, const char *name);
#define OUT(run) run_file(run, "stdout")
#define ERR(run) run_file(run, "stderr")
#define EVENTS(run) run_file(run, "events.jsonl")
/* A number from `--stats json`, such as "/logs/exported". */
int run_stat(const struct run *run, const char *pointer);
/* "body=harness " for each line of events.jsonl. */
const char *run_owners(const struct run *run);

size_t count(const char *text, const char *part);
#define assert_has(text, part) \
    ck_assert_msg(strstr(text, part), "no \"%s\" in: %.2000s", part, text)

/* Lines of the item stream. A NULL name is left out. */
const char *session_line(const char *name, const char *key, const char *agent, const char *cwd);
const char *event_line(int seq, const char *summary);
/* A session of the harness "worker", with this many events of this size. */
const char *worker_stream(int n_events, int summary_len);
