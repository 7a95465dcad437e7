/* Long runs on the real clock, which watch the counters and the resident memory:
 *
 *     soak flap QUEUE_SIZE N_ITEMS       all signals, to a collector that comes and goes
 *     soak fill QUEUE_SIZE N_SESSIONS    the largest items, to a silent one; 0 sessions: no traces
 *
 * The collector is a process of its own, so the memory is the plugin's. */
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include "rig/rig.h"

#define KIB INT64_C(1024)
#define MIB (1024 * KIB)

enum {
    BATCH_SIZE = 512,
    ITEMS_PER_SESSION = 2047, /* the most that wait in one */
    N_REPORTS = 10,
};

/* Shared with the collector's process. */
static struct {
    _Atomic int port;
    _Atomic bool is_silent;
    _Atomic uint64_t n_acknowledged[2]; /* records, spans */
} *shared;

static uint64_t count_units(struct str body)
{
    uint64_t n_units = 0;
    for (const char *at = body.data; (at = strstr(at + 1, "\"traceId\""));)
        n_units++;
    return n_units;
}

/* In every 400 requests, four in a row meet the same fault. */
static struct reply flap(void *context, const struct request *request)
{
    (void)context;
    const struct reply faults[] = {
        {.status = 503},
        {.action = REPLY_RESET},
        {.status = 429, .headers = "Retry-After: 1\r\n"},
        {.action = REPLY_CLOSE, .raw = STR("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{")},
        {.action = REPLY_HANG},
        {.status = 400},
    };
    size_t turn = request->number % 400;
    if (shared->is_silent)
        return (struct reply){.action = REPLY_HANG};
    if (turn < 4)
        return faults[request->number / 400 % ARRAY_LEN(faults)];
    shared->n_acknowledged[strcmp(request->path, "/v1/traces") == 0] +=
        count_units(buf_str(&request->body));
    const struct str rejection =
        STR("{\"partialSuccess\":{\"rejectedLogRecords\":3,\"rejectedSpans\":3}}");
    return (struct reply){.body = turn % 10 ? STR("{}") : rejection};
}

static const char *start_collector(void)
{
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    MUST(shared != MAP_FAILED);
    pid_t pid = fork();
    MUST(pid >= 0);
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        shared->port = collector_port(
            collector_start(&(struct collector_options){.script = flap, .forget = true}));
        for (;;)
            pause();
    }
    WAIT_UNTIL(shared->port);
    return textf("http://127.0.0.1:%d", shared->port);
}

/* Paced on healthy signals. An outage only slows it down, so that queues overflow, and yet most
 * items live to be sent. */
static uint64_t room_in(struct rig *rig, uint64_t item_size)
{
    ht_signal_stats signals[HOST_MAX_SIGNALS] = {{.size = sizeof *signals}};
    ht_stats stats = {.size = sizeof stats, .signals = signals, .max_signals = ARRAY_LEN(signals)};
    MUST(rig->host->plugin->stats(rig->host->instance, &stats) == HT_OK);
    bool is_out = false;
    uint64_t room = MIN_OF(stats.intake_room, stats.intake_room_bytes / item_size);
    for (size_t i = 0; i < stats.n_signals; i++) {
        if (signals[i].health == HT_HEALTH_OK)
            room = MIN_OF(room, signals[i].room);
        else
            is_out = true;
    }
    if (is_out)
        usleep(2000);
    return is_out ? MIN_OF(room, 100) : room;
}

static void offer_until(struct rig *rig, uint64_t n_items, uint64_t item_size,
                        void (*offer)(struct rig *rig))
{
    while (rig->n_items < n_items) {
        uint64_t room = room_in(rig, item_size);
        if (!room)
            usleep(200);
        for (; room && rig->n_items < n_items; room--)
            offer(rig);
    }
}

/* Sixteen sessions at a time, each of which gives way to a new one after 500 items. */
static void offer_usual_item(struct rig *rig)
{
    static const char words[] = "go test ./internal/billing -run TestInvoice -count 1 && git diff "
                                "--stat origin/main && grep -rn rounding internal/billing | head";
    uint64_t number = rig->n_items;
    char session[32];
    snprintf(session, sizeof session, "%" PRIu64 "-%" PRIu64, number / 8000, number % 16);
    ht_item item = number % 37 ? tool_item((int64_t)number, words + number % 97)
                               : mark_item((int64_t)number, "user-message", words);
    item.session_key = item.session_id = ht_text(session);
    rig_offer(rig, item);
    if (number % 8000 == 7999)
        host_send(rig->host, exit_item("worker"));
}

/* No two share a description of their session, though they share its trace. */
static void offer_largest_item(struct rig *rig)
{
    static char text[4096];
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = "word "[i % 5];
    text[snprintf(text, sizeof text, "%" PRIu64, rig->n_items)] = ' ';
    char session[32];
    snprintf(session, sizeof session, "%" PRIu64, rig->n_items / ITEMS_PER_SESSION);
    ht_str targets[HT_MAX_TARGETS];
    ht_item item = largest_item((int64_t)rig->n_items, (ht_str){text, 1024}, targets);
    item.text = (ht_str){text, sizeof text};
    item.session_key = ht_text(session);
    rig_offer(rig, item);
}

static int64_t peak_memory(void)
{
    return process_status("VmHWM") * KIB;
}

static bool report(const char *claim, bool holds)
{
    printf("%s: %s\n", claim, holds ? "yes" : "NO");
    return holds;
}

/* With the collector silent, so that the deadline is what ends it. */
static bool stop_and_audit(struct rig *rig)
{
    shared->is_silent = true;
    offer_until(rig, rig->n_items + 1, KIB, offer_usual_item);
    int64_t started_at = clock_now();
    host_stop(rig->host);
    int64_t elapsed = clock_now() - started_at;
    bool holds = report(textf("shutdown took %.3f s, within its timeout", (double)elapsed / SECOND),
                        elapsed <= DEFAULT_SHUTDOWN_TIMEOUT);

    printf("%s", strstr(host_log(rig->host), "telemetry stopped"));
    for (size_t i = 0; i < rig->host->final_stats.n_signals; i++) {
        const ht_signal_stats *counters = &rig->host->final_signals[i];
        assert_counted(rig->host, counters->name, rig->n_items);
        if (strcmp(counters->name, "events_file") == 0)
            continue;
        uint64_t n_acknowledged = shared->n_acknowledged[strcmp(counters->name, "traces") == 0];
        holds &= report(textf("%s: the counters balance, and %" PRIu64 " were acknowledged",
                              counters->name, n_acknowledged),
                        counters->exported + counters->rejected <= n_acknowledged);
    }
    return holds;
}

static bool soak_flapping(struct rig *rig, int queue_size, uint64_t n_items)
{
    rig_init(rig, textf(ALL_SIGNALS "queue_size = %d\ntimeout = \"500ms\"\n"
                                    "events_file_max_mb = 10\nevents_file_keep = 1\n",
                        queue_size));
    int64_t warm_peak = 0;
    for (int i = 1; i <= N_REPORTS; i++) {
        offer_until(rig, n_items * i / N_REPORTS, KIB, offer_usual_item);
        printf("%9" PRIu64 " items: resident %.1f MiB, peak %.1f MiB\n", rig->n_items,
               (double)process_status("VmRSS") / KIB, (double)peak_memory() / MIB);
        if (i == N_REPORTS / 2)
            warm_peak = peak_memory();
    }
    return report("the second half raised the peak by less than a tenth",
                  peak_memory() < warm_peak + warm_peak / 10);
}

/* The formula of docs/delivery.md. */
static int64_t memory_bound(int64_t queue_size, int64_t n_sessions)
{
    const int64_t unit = 29 * KIB;
    int64_t signal = 8 * MIB + (queue_size + BATCH_SIZE) * unit;
    int64_t sessions = n_sessions * (160 * KIB + 2048 * unit);
    return 28 * MIB + signal + (n_sessions ? signal + sessions : 0);
}

static bool soak_full(struct rig *rig, int queue_size, uint64_t n_sessions)
{
    shared->is_silent = true;
    int64_t before = peak_memory();
    rig_init(rig, textf(LOGS "%squeue_size = %d\n", n_sessions ? TRACES : "", queue_size));
    uint64_t n_items =
        n_sessions ? n_sessions * ITEMS_PER_SESSION : 2 * (uint64_t)(queue_size + BATCH_SIZE);
    offer_until(rig, n_items, 48 * KIB, offer_largest_item);
    WAIT_UNTIL(!host_stats(rig->host).intake_pending);
    int64_t used = peak_memory() - before, bound = memory_bound(queue_size, (int64_t)n_sessions);
    return report(textf("the peak of %" PRId64 " MiB is within the bound of %" PRId64 " MiB",
                        used / MIB, bound / MIB),
                  used <= bound);
}

static char **arguments;

START_TEST(soak)
{
    const char *endpoint = start_collector();
    struct rig *rig = rig_new_real(watched_plugin(), &(struct collector_options){.refuse = true});
    rig->endpoint = endpoint;
    bool holds = (strcmp(arguments[1], "flap") == 0 ? soak_flapping : soak_full)(
        rig, (int)strtol(arguments[2], NULL, 10), strtoull(arguments[3], NULL, 10));
    holds &= stop_and_audit(rig);
    rig_free(rig);
    ck_assert(holds);
}

int main(int argc, char **argv)
{
    if (argc != 4 || (strcmp(argv[1], "flap") != 0 && strcmp(argv[1], "fill") != 0)) {
        fputs("usage: soak flap QUEUE_SIZE N_ITEMS\n       soak fill QUEUE_SIZE N_SESSIONS\n",
              stderr);
        return 2;
    }
    arguments = argv;
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("CK_FORK", "no", 1); /* and so no time limit */
    return RUN_TESTS("soak", soak);
}
