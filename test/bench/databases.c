/* usage: databases [ROWS...]
 * Generates each agent's database, and times a whole reading and the first live row. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "test/shim/sources/rig.h"
#include "test/shim/sources/stores.h"

enum {
    TURNS_PER_SESSION = 25,
    ROWS_PER_TURN = 4,
    OUTPUT_BYTES = 1500,
};

static const char *output_text;

/* Each writes a prompt, a command with its result, and an answer: four rows of messages and parts
 * (but five in OpenCode's first schema, which keeps parts apart). */
/* clang-format off */
static void put_crush_turn(sqlite3 *db, const char *session, const char *const id[], int64_t time, struct buf *data)
{
    crush_put_session(db, session, nullptr, time);
    crush_put_message(db, session, id[0], "user", time, "[{\"type\":\"text\",\"data\":{\"text\":\"Run the tests\"}}]");
    crush_put_message(db, session, id[1], "assistant", time,
        "[{\"type\":\"tool_call\",\"data\":{\"id\":\"c\",\"name\":\"bash\",\"input\":\"{\\\"command\\\":\\\"make test\\\"}\"}},"
        "{\"type\":\"finish\",\"data\":{\"reason\":\"tool_use\"}}]");
    buf_printf(data, "[{\"type\":\"tool_result\",\"data\":{\"tool_call_id\":\"c\",\"content\":\"%s\\n\\n<cwd>/p</cwd>\"}}]", output_text);
    crush_put_message(db, session, id[2], "tool", time, buf_cstr(data));
    crush_put_message(db, session, id[3], "assistant", time, "[{\"type\":\"finish\",\"data\":{\"reason\":\"end_turn\"}}]");
}

#define DONE "\"time\":{\"created\":1867225600000,\"completed\":1867225601000},\"tokens\":{\"input\":900,\"output\":40}"
#define STATE "\"status\":\"completed\",\"input\":{\"command\":\"make test\"},\"metadata\":{\"exit\":0}"

static void put_opencode_1_turn(sqlite3 *db, const char *session, const char *const id[], int64_t time, struct buf *data)
{
    opencode_put_session(db, "session", session, nullptr, "/p", time);
    opencode_put_message(db, session, id[0], nullptr, time, "{\"role\":\"user\"}");
    opencode_put_part(db, id[0], id[0], "{\"type\":\"text\",\"text\":\"Run the tests\"}");
    opencode_put_message(db, session, id[1], nullptr, time, "{\"role\":\"assistant\"," DONE "}");
    buf_printf(data, "{\"type\":\"tool\",\"tool\":\"bash\",\"callID\":\"c\",\"state\":{" STATE ",\"output\":\"%s\"}}", output_text);
    opencode_put_part(db, id[1], id[1], buf_cstr(data));
    opencode_put_message(db, session, id[2], nullptr, time, "{\"role\":\"assistant\",\"finish\":\"stop\"," DONE "}");
}

static void put_opencode_2_turn(sqlite3 *db, const char *session, const char *const id[], int64_t time, struct buf *data)
{
    opencode_put_session(db, "session_v2", session, nullptr, "/p", time);
    opencode_put_message(db, session, id[0], "user", time, "{\"text\":\"Run the tests\"}");
    buf_printf(data, "{" DONE ",\"content\":[{\"type\":\"tool\",\"name\":\"shell\",\"id\":\"c\",\"state\":{" STATE ",\"content\":[{\"text\":\"%s\"}]}}]}", output_text);
    opencode_put_message(db, session, id[1], "assistant", time, buf_cstr(data));
    opencode_put_message(db, session, id[2], "assistant", time, "{\"finish\":\"stop\"," DONE "}");
    opencode_put_message(db, session, id[3], "idle", time, "{}");
}
/* clang-format on */

static const struct kind {
    const char *name;
    const char *tables;
    void (*put_turn)(sqlite3 *db, const char *session, const char *const id[], int64_t time,
                     struct buf *data);
} kinds[] = {
    {"crush", crush_tables, put_crush_turn},
    {"opencode 1", opencode_v1_tables, put_opencode_1_turn},
    {"opencode 2", opencode_v2_tables, put_opencode_2_turn},
};

static void put_turn(const struct kind *kind, sqlite3 *db, long session, long turn)
{
    char name[32], id[ROWS_PER_TURN][32];
    snprintf(name, sizeof name, "session-%012ld", session);
    for (int i = 0; i < ROWS_PER_TURN; i++)
        snprintf(id[i], sizeof id[i], "message-%012ld-%d", turn, i);
    struct buf data = {};
    kind->put_turn(db, name, (const char *const[]){id[0], id[1], id[2], id[3]}, T0 + turn, &data);
    buf_free(&data);
}

static bool count_item(void *count, struct item *)
{
    ++*(long *)count;
    return true;
}

static void exit_on_error(void *, const char *path, uint64_t, const char *message)
{
    fprintf(stderr, "%s: %s\n", path, message);
    exit(1);
}

/* In a process of its own, for the sake of its peak memory. */
static struct rusage measure_reading(const char *path, int64_t from, long n_turns)
{
    pid_t pid = fork();
    MUST(pid >= 0);
    if (pid == 0) {
        long n_items = 0;
        struct workspace workspace = {};
        struct output output = {.context = &n_items, .item = count_item, .error = exit_on_error};
        read_on(
            input_new(&workspace, &output, &(struct input_options){.name = path, .from = from}));
        _exit(n_items != 5 * n_turns);
    }
    int status;
    struct rusage usage;
    MUST(wait4(pid, &status, 0, &usage) == pid && status == 0);
    return usage;
}

static double cpu_seconds(struct rusage usage)
{
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static void bench(const struct kind *kind, long n_rows)
{
    const char *path = textf("%s/store.db", scratch_dir());
    long n_turns = n_rows / ROWS_PER_TURN;
    sqlite3 *db = store_create(path, textf("PRAGMA journal_mode = OFF; %s BEGIN", kind->tables));
    for (long turn = 0; turn < n_turns; turn++)
        put_turn(kind, db, turn / TURNS_PER_SESSION, turn);
    store_run(db, "COMMIT; PRAGMA journal_mode = WAL");
    sqlite3_close(db);

    struct stat status;
    struct bookmark end;
    MUST(stat(path, &status) == 0 && input_bookmark(path, &end));
    struct rusage whole = measure_reading(path, 0, n_turns);
    db = store_create(path, "");
    put_turn(kind, db, 0, n_turns);
    sqlite3_close(db);
    struct rusage live = measure_reading(path, end.position, 1);
    MUST(unlink(path) == 0);

    double megabytes = (double)status.st_size / 1e6;
    printf("%-10s %8ld %7.0f %8.2f %10.0f %9.1f %14.1f\n", kind->name, n_rows, megabytes,
           cpu_seconds(whole), megabytes / cpu_seconds(whole), (double)whole.ru_maxrss / 1024,
           cpu_seconds(live) * 1e3);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    char *usual[] = {"100000", "1000000", nullptr};
    setenv("CRUSH_GLOBAL_DATA", scratch_dir(), 1);
    output_text = rng_text(&(struct rng){1}, ALPHANUMERIC "       ", OUTPUT_BYTES);
    puts("store          rows      MB    CPU s   MB/CPU s  peak MiB  live turn, ms");
    for (char **size = argc > 1 ? argv + 1 : usual; *size; size++) {
        for (size_t i = 0; i < ARRAY_LEN(kinds); i++)
            bench(&kinds[i], MAX_OF(strtol(*size, nullptr, 10), ROWS_PER_TURN));
    }
    return 0;
}
