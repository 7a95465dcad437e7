/* The benchmark: which trials run, and how they are reported. Rivals take turns within each round,
 * so that a noisy machine treats them alike, and each figure is the median of the rounds. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "generate.h"
#include "test/support/support.h"
#include "trial.h"

static const char usage[] =
    "usage: bench [--only cpu|keys|calls|memory|wide] [--rounds N] [--items N]\n"
    "             [--peer MODULE] [--baseline PLUGIN] [ITEM_STREAM]\n";

#define LOGS "logs = true\n"
#define TRACES "traces = true\n"
#define EVENTS_FILE "events_file = \"events.jsonl\"\nevents_file_keep = 1\n"
#define ALL_THREE LOGS TRACES EVENTS_FILE
#define PROTOBUF "protocol = \"http/protobuf\"\n"
#define GENAI "trace_style = \"genai\"\n"
#define BRIEF_SHUTDOWN "shutdown_timeout = \"100ms\"\n"
#define MIB (1024.0 * 1024)

enum {
    MAX_ROUNDS = 99
};

static size_t n_rounds = 5;
static const char *peer_module;
static const char *baseline; /* another build of the plugin, such as the last release */

struct row {
    const char *name;
    trial_runner *run;
    struct trial trial;
    struct outcome rounds[MAX_ROUNDS];
};

/* It ends with this process. Returns its port. */
static const char *start_server(const char *const argv[])
{
    const char *port = child_read_line(child_start(argv));
    MUST(port);
    return port;
}

static const char *start_collector(const char *option)
{
    return textf("http://127.0.0.1:%s",
                 start_server((const char *[]){COLLECTOR_PATH, option, NULL}));
}

static struct row ours(const char *name, struct trial trial, const char *settings)
{
    trial.settings = settings;
    return (struct row){.name = name, .run = run_plugin, .trial = trial};
}

static struct row on_baseline(const char *name, struct row row)
{
    row.name = name;
    row.trial.program = baseline;
    return row;
}

static void measure_rows(struct row *rows, size_t n_rows)
{
    for (size_t round = 0; round < n_rounds; round++) {
        for (struct row *row = rows; row < rows + n_rows; row++)
            row->rounds[round] = measure(row->run, &row->trial);
    }
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

#define MEDIAN(row, figure) median(row, offsetof(struct outcome, figure))
static double median(const struct row *row, size_t offset)
{
    double figures[MAX_ROUNDS];
    for (size_t i = 0; i < n_rounds; i++)
        memcpy(&figures[i], (const char *)&row->rounds[i] + offset, sizeof *figures);
    qsort(figures, n_rounds, sizeof *figures, compare_doubles);
    return figures[n_rounds / 2];
}

static void bench_cpu(struct trial trial)
{
    enum {
        OUR_LOGS,
        OUR_SPANS,
        OUR_PROTOBUF_LOGS,
        OUR_PROTOBUF_SPANS,
        OUR_FILE,
        OUR_ALL,
        OUR_GZIP,
        OUR_CLI,
        PEERS
    };
    static struct row rows[PEERS + 8];
    rows[OUR_LOGS] = ours("logs", trial, LOGS);
    rows[OUR_SPANS] = ours("spans", trial, TRACES);
    rows[OUR_PROTOBUF_LOGS] = ours("logs as protobuf", trial, LOGS PROTOBUF);
    rows[OUR_PROTOBUF_SPANS] = ours("spans as protobuf", trial, TRACES PROTOBUF);
    rows[OUR_FILE] = ours("events file", trial, EVENTS_FILE);
    rows[OUR_ALL] = ours("all three signals", trial, ALL_THREE);
    rows[OUR_GZIP] = ours("logs with gzip", trial, LOGS "compression = \"gzip\"\n");
    rows[OUR_CLI] = ours("logs through the whole CLI", trial, LOGS);
    rows[OUR_CLI].run = run_cli;
    rows[OUR_CLI].trial.program = CLI_PATH;
    size_t n_rows = PEERS;
    for (int i = 0; peer_module && i < 8; i++) {
        trial.program = peer_module;
        trial.pinned = i & 1;
        trial.protobuf = i & 2;
        trial.spans = i & 4;
        rows[n_rows++] = (struct row){.run = run_peer, .trial = trial};
    }
    measure_rows(rows, n_rows);

    printf("\nCPU for each unit, with redaction on\n");
    for (size_t i = 0; i < PEERS; i++)
        printf("  %-36s %7.2f us\n", rows[i].name, MEDIAN(&rows[i], cpu) / 1000);
    double logs = MEDIAN(&rows[OUR_LOGS], cpu);
    printf("  %-36s %7.2f x\n", "all three against logs", MEDIAN(&rows[OUR_ALL], cpu) / logs);
    printf("  %-36s %7.2f x\n", "the CLI against the plugin alone",
           MEDIAN(&rows[OUR_CLI], cpu) / logs);
    printf("  %-36s %7.2f us\n", "gzip adds", (MEDIAN(&rows[OUR_GZIP], cpu) - logs) / 1000);

    printf(peer_module ? "opentelemetry-cpp, the better of pinned to one core and not\n"
                       : "opentelemetry-cpp is left out: set OTEL_CPP_PREFIX to where it is\n");
    for (const struct row *peer = rows + PEERS; peer < rows + n_rows; peer += 2) {
        double best = MIN_OF(MEDIAN(peer, cpu), MEDIAN(peer + 1, cpu));
        const struct row *own = &rows[peer->trial.protobuf ? OUR_PROTOBUF_LOGS : OUR_LOGS];
        printf("  %-5s as %-27s %7.2f us  %5.1f x ours", peer->trial.spans ? "spans" : "logs",
               peer->trial.protobuf ? "protobuf" : "JSON", best / 1000,
               best / MEDIAN(own + peer->trial.spans, cpu));
        if (peer == rows + PEERS)
            printf(", %.1f x the CLI", best / MEDIAN(&rows[OUR_CLI], cpu));
        putchar('\n');
    }
}

static void bench_keys(struct trial trial)
{
    static const char *const cases[][2] = {
        {"logs", LOGS},
        {"spans", TRACES},
        {"logs as protobuf", LOGS PROTOBUF},
        {"spans as protobuf", TRACES PROTOBUF},
    };
    static struct row rows[2 * ARRAY_LEN(cases)];
    for (size_t i = 0; i < ARRAY_LEN(rows); i++) {
        trial.has_keys = i % 2;
        rows[i] = ours(cases[i / 2][0], trial, textf("%s%s", cases[i / 2][1], i % 2 ? GENAI : ""));
    }
    measure_rows(rows, ARRAY_LEN(rows));

    printf("\nCPU for each unit: plain, and with keys and six attributes in the genai style\n");
    for (const struct row *plain = rows; plain < rows + ARRAY_LEN(rows); plain += 2)
        printf("  %-36s %7.2f us %7.2f us %7.2f x\n", plain->name, MEDIAN(plain, cpu) / 1000,
               MEDIAN(plain + 1, cpu) / 1000, MEDIAN(plain + 1, cpu) / MEDIAN(plain, cpu));
}

static void bench_calls(struct trial trial)
{
    static struct row rows[5];
    size_t n_rows = ARRAY_LEN(rows) - !baseline;
    trial.n_callers = 4;
    rows[3] = ours("collector up, four callers", trial, LOGS);
    trial.n_callers = 1;
    rows[0] = ours("collector up", trial, LOGS);
    rows[4] = on_baseline("collector up, the baseline", rows[0]);
    trial.may_lose = true;
    trial.url = start_collector("--refuse");
    rows[1] = ours("collector down", trial, LOGS BRIEF_SHUTDOWN);
    trial.url = start_collector("--hang");
    rows[2] = ours("collector hung", trial, LOGS BRIEF_SHUTDOWN);
    measure_rows(rows, n_rows);

    printf("\non_item back to back, one reading of the clock included\n");
    for (const struct row *row = rows; row < rows + n_rows; row++)
        printf("  %-36s p50 %5.0f ns   p99 %6.0f ns\n", row->name, MEDIAN(row, call_p50),
               MEDIAN(row, call_p99));
}

/* The workload's own items, dealt out to as many sessions as are tracked. */
static struct workload fill_sessions(const struct workload *source)
{
    enum {
        N_SESSIONS = 256,
        N_UNSENT = 2047
    };
    struct workload full = {.n_items = N_SESSIONS * N_UNSENT};
    MUST((full.items = calloc(full.n_items, sizeof *full.items)));
    for (size_t i = 0; i < full.n_items; i++) {
        full.items[i] = workload_item(source, i);
        full.items[i].session_key =
            i % N_UNSENT ? full.items[i - 1].session_key : ht_text(textf("session-%zu", i));
    }
    return full;
}

static void bench_memory(struct trial trial)
{
    printf("\nMemory growth, and rest\n");
    static struct row down[2];
    size_t n_rows = ARRAY_LEN(down) - !baseline;
    down[0] = ours("logs and file, collector down", trial, LOGS EVENTS_FILE BRIEF_SHUTDOWN);
    down[0].trial.url = start_collector("--refuse");
    down[0].trial.may_lose = true;
    down[1] = on_baseline("the same, the baseline", down[0]);
    measure_rows(down, n_rows);
    for (const struct row *row = down; row < down + n_rows; row++)
        printf("  %-36s %7.2f MiB\n", row->name, MEDIAN(row, growth) / MIB);

    struct workload full = fill_sessions(trial.workload);
    struct trial held = ours(NULL, trial, TRACES).trial;
    held.workload = &full;
    held.n_items = full.n_items;
    struct outcome outcome = measure(run_plugin, &held);
    printf("  %-36s %7.1f MiB, %.0f spans delivered at shutdown, %.0f lost\n",
           "256 sessions of 2,047 unsent items", outcome.growth / MIB, outcome.n_exported,
           outcome.n_lost);
    free(full.items);

    struct trial idle = ours(NULL, trial, ALL_THREE).trial;
    idle.n_items = 1000;
    idle.then_idles = true;
    printf("  %-36s %7.0f\n", "wake-ups in ten idle seconds",
           measure(run_plugin, &idle).idle_wakeups);
}

static const struct shape shapes[] = {
    {"20 sessions in turn", 10000, 20, 90, 1, TEXT_PLAIN},
    {"one session", 10000, 1, 90, 1, TEXT_PLAIN},
    {"10,000 sessions in turn", 50000, 10000, 90, 1, TEXT_PLAIN},
    {"32 targets", 5000, 20, 90, 32, TEXT_PLAIN},
    {"4 KiB bodies", 2000, 20, 4096, 1, TEXT_PLAIN},
    {"4 KiB of non-ASCII text", 2000, 20, 4096, 1, TEXT_NON_ASCII},
    {"4 KiB of escapes", 2000, 20, 4096, 1, TEXT_ESCAPES},
    {"4 KiB of secrets", 2000, 20, 4096, 1, TEXT_SECRETS},
};

static void print_wide(struct row row)
{
    static struct row sizes[2];
    sizes[0] = sizes[1] = row;
    sizes[0].trial.n_items /= 10;
    measure_rows(sizes, ARRAY_LEN(sizes));
    printf("  %-36s %7.2f us %7.2f us %7.2f ms\n", row.name, MEDIAN(&sizes[0], cpu) / 1000,
           MEDIAN(&sizes[1], cpu) / 1000, MEDIAN(&sizes[1], init_cpu) / 1000000);
}

static struct trial over_tls(struct trial trial)
{
    const char *dir = scratch_dir(), *plain_port = strrchr(trial.url, ':') + 1;
    const char *port = start_server((const char *[]){TLS_FRONT_PATH, dir, plain_port, NULL});
    trial.url = textf("https://127.0.0.1:%s", port);
    trial.variable = textf("OTEL_EXPORTER_OTLP_CERTIFICATE=%s/ca.pem", dir);
    return trial;
}

static void bench_wide(struct trial trial)
{
    printf("\nAll three signals: CPU for each item at a tenth of the items and at all, and to "
           "start\n");
    print_wide(ours("the item stream", trial, ALL_THREE));
    print_wide(ours("queues at their ceilings", trial,
                    ALL_THREE "queue_size = 16384\nbatch_size = 4096\n"));
    print_wide(ours("TLS", over_tls(trial), ALL_THREE));
    struct row fleet = ours("1,000 harnesses", trial, ALL_THREE);
    fleet.trial.n_harnesses = 1000;
    print_wide(fleet);
    struct row reloading = ours("a reload every 10 ms", trial, ALL_THREE);
    reloading.trial.reloads = true;
    print_wide(reloading);

    for (const struct shape *shape = shapes; shape < shapes + ARRAY_LEN(shapes); shape++) {
        struct workload workload = workload_read(generate_stream(shape));
        struct row row = ours(shape->name, trial, ALL_THREE);
        row.trial.workload = &workload;
        row.trial.n_items /= shape->text_len < 1024 ? 1 : 5; /* or a round takes minutes */
        print_wide(row);
    }
}

int main(int argc, char **argv)
{
    static const struct option flags[] = {
        {"only", required_argument, NULL, 'o'},     {"rounds", required_argument, NULL, 'r'},
        {"items", required_argument, NULL, 'n'},    {"peer", required_argument, NULL, 'p'},
        {"baseline", required_argument, NULL, 'b'}, {0},
    };
    static const struct {
        const char *name;
        void (*run)(struct trial trial);
    } parts[] = {
        {"cpu", bench_cpu},       {"keys", bench_keys}, {"calls", bench_calls},
        {"memory", bench_memory}, {"wide", bench_wide},
    };

    struct trial trial = {.n_items = 200000, .program = PLUGIN_PATH};
    const char *only = NULL;
    int flag;
    while ((flag = getopt_long(argc, argv, "", flags, NULL)) != -1 && flag != '?') {
        if (flag == 'o')
            only = optarg;
        else if (flag == 'r')
            n_rounds = strtoul(optarg, NULL, 10);
        else if (flag == 'n')
            trial.n_items = strtoul(optarg, NULL, 10);
        else if (flag == 'b')
            baseline = optarg;
        else
            peer_module = optarg;
    }
    size_t first = 0;
    while (only && first < ARRAY_LEN(parts) && strcmp(only, parts[first].name) != 0)
        first++;
    if (flag == '?' || argc - optind > 1 || first == ARRAY_LEN(parts) || n_rounds < 1 ||
        n_rounds > MAX_ROUNDS || trial.n_items < 100) {
        fputs(usage, stderr);
        return 2;
    }

    struct workload workload =
        workload_read(optind < argc ? argv[optind] : generate_stream(shapes));
    trial.workload = &workload;
    trial.url = start_collector(NULL);
    printf("%zu items from %s, medians of %zu rounds\n", trial.n_items,
           optind < argc ? argv[optind] : "a generated stream", n_rounds);
    for (size_t i = first; i < (only ? first + 1 : ARRAY_LEN(parts)); i++)
        parts[i].run(trial);
    return 0;
}
