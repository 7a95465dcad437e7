#include "rig.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    MAX_KEPT = 100
};

struct rig *rig_new_real(const ht_plugin *plugin, const struct collector_options *options)
{
    struct rig *rig = calloc(1, sizeof *rig);
    MUST(rig);
    rig->collector = collector_start(options);
    rig->host = host_new(plugin, "");
    rig->endpoint = collector_url(rig->collector);
    rig->events_dir = textf("%s/state/events", rig->host->dir);
    rig->events_path = textf("%s/events.jsonl", rig->events_dir);
    return rig;
}

struct rig *rig_new(const struct collector_options *options)
{
    simulation_start();
    return rig_new_real(watched_plugin(), options);
}

bool rig_is_protobuf(void)
{
    return getenv("TEST_PROTOBUF");
}

struct reply rig_partial_success(uint8_t n_rejected, const char *message)
{
    size_t len = strlen(message);
    MUST(n_rejected < 128 && len < 124);
    if (!rig_is_protobuf())
        return (struct reply){.body =
                                  str_from(textf("{\"partialSuccess\":{\"rejectedLogRecords\":%d,"
                                                 "\"rejectedSpans\":%d,\"errorMessage\":\"%s\"}}",
                                                 n_rejected, n_rejected, message))};
    char *body = textf("......%s", message);
    memcpy(body, (char[]){0x0a, (char)(len + 4), 0x08, (char)n_rejected, 0x12, (char)len}, 6);
    return (struct reply){.headers = "Content-Type: application/x-protobuf\r\n",
                          .body = {body, len + 6}};
}

void rig_configure(struct rig *rig, const char *settings)
{
    host_configure(rig->host,
                   textf("[telemetry]\nexport_all = true\nendpoint = \"%s\"\n%s%s", rig->endpoint,
                         rig_is_protobuf() ? "protocol = \"http/protobuf\"\n" : "", settings));
}

void rig_init(struct rig *rig, const char *settings)
{
    rig_configure(rig, settings);
    host_start(rig->host);
}

struct rig *rig_start(const char *settings)
{
    struct rig *rig = rig_new(NULL);
    rig_init(rig, settings);
    return rig;
}

ht_status rig_offer(struct rig *rig, ht_item item)
{
    ht_status status = host_offer(rig->host, item);
    bool is_spanless = item.kind == HT_ITEM_MARK && (strcmp(item.name.data, "error") == 0 ||
                                                     strcmp(item.name.data, "turn-end") == 0);
    if (status == HT_OK || status == HT_DROPPED) {
        rig->n_items++;
        rig->n_spans += !is_spanless;
    }
    return status;
}

void rig_send_text(struct rig *rig, size_t n_items, const char *summary)
{
    while (n_items) {
        uint64_t room;
        WAIT_UNTIL((room = host_stats(rig->host).intake_room));
        /* So few that the largest of them leave bytes to spare too. */
        for (room = MIN_OF(room, 256); room && n_items; room--, n_items--)
            MUST(rig_offer(rig, tool_item((int64_t)rig->n_items, summary)) == HT_OK);
    }
}

void rig_send(struct rig *rig, size_t n_items)
{
    rig_send_text(rig, n_items, "make check");
}

void rig_flush(struct rig *rig)
{
    host_send(rig->host, flush_item());
    pass_time(0);
}

void rig_deliver(struct rig *rig, size_t n_items)
{
    rig_send(rig, n_items);
    rig_flush(rig);
}

int64_t rig_stop(struct rig *rig)
{
    stopwatch_start();
    host_stop(rig->host);
    int64_t elapsed = stopwatch_stop();
    ck_assert_int_le(elapsed, DEFAULT_SHUTDOWN_TIMEOUT);
    return elapsed;
}

/* Retries may deliver a unit twice. */
static uint64_t n_distinct(json_object *units)
{
    json_object *ids = json_object_new_object();
    for (size_t i = 0; i < json_count(units); i++)
        json_object_object_add(ids, attribute_text(json_nth(units, i), "agent.item.id"), NULL);
    uint64_t count = (uint64_t)json_object_object_length(ids);
    json_object_put(ids);
    return count;
}

static uint64_t n_acknowledged(struct rig *rig, const char *signal)
{
    if (strcmp(signal, "logs") == 0)
        return n_distinct(received_records(rig->collector));
    if (strcmp(signal, "traces") == 0)
        return n_distinct(received_spans(rig->collector));
    return json_count(rig_lines(rig)) - (uint64_t)rig->n_other_lines;
}

/* Each unit is counted once, none is called exported that the destination did not acknowledge,
 * and none that arrived is called dropped. */
static void audit(struct rig *rig)
{
    for (size_t i = 0; i < rig->host->final_stats.n_signals; i++) {
        const ht_signal_stats *counters = &rig->host->final_signals[i];
        assert_counted(rig->host, counters->name,
                       strcmp(counters->name, "traces") == 0 ? rig->n_spans : rig->n_items);
        uint64_t n_answered = counters->exported + counters->rejected;
        uint64_t n_arrived = n_acknowledged(rig, counters->name);
        ck_assert_msg(n_answered <= n_arrived &&
                          n_arrived <= n_answered + counters->failed + counters->backlog,
                      "%s: %" PRIu64 " were acknowledged, but %" PRIu64
                      " count as exported or rejected, and %" PRIu64 " as failed",
                      counters->name, n_arrived, n_answered, counters->failed);
    }
}

void rig_free(struct rig *rig)
{
    host_free(rig->host);
    collector_stop(rig->collector);
    free(rig);
}

void rig_finish(struct rig *rig)
{
    if (rig->host->instance)
        rig_stop(rig);
    end_stalls();
    WAIT_UNTIL(n_plugin_threads() == 0);
    audit(rig);
    rig_free(rig);
}

const char *rig_rotated(struct rig *rig, int number)
{
    return number ? textf("%s.%d", rig->events_path, number) : rig->events_path;
}

json_object *rig_lines(struct rig *rig)
{
    json_object *all = parse_json(STR("[]"));
    for (int number = MAX_KEPT; number >= 0; number--) {
        char path[4096];
        struct stat status;
        snprintf(path, sizeof path, number ? "%s.%d" : "%s", rig->events_path, number);
        if (lstat(path, &status) < 0 || !S_ISREG(status.st_mode))
            continue;
        json_object *lines = received_lines(path);
        for (size_t i = 0; i < json_count(lines); i++)
            json_object_array_add(all, json_object_get(json_nth(lines, i)));
    }
    return all;
}

void rig_make_folders(struct rig *rig)
{
    MUST(mkdir(textf("%s/state", rig->host->dir), 0700) == 0 && mkdir(rig->events_dir, 0700) == 0);
}

const char *repeated(const char *text, size_t count)
{
    struct buf all = {0};
    while (count--)
        buf_put(&all, str_from(text));
    const char *kept = textf("%.*s", STR_ARG(buf_str(&all)));
    buf_free(&all);
    return kept;
}

ht_item largest_item(int64_t seq, ht_str text, ht_str targets[HT_MAX_TARGETS])
{
    ht_item item = tool_item(seq, "");
    item.harness = item.adapter = item.session_id = item.session_title = text;
    item.session_cwd = item.model = item.name = item.text = item.action = text;
    item.targets = targets;
    while (item.n_targets < HT_MAX_TARGETS)
        targets[item.n_targets++] = text;
    return item;
}

int skip(const char *reason)
{
    printf("skipped: %s\n", reason);
    return 77;
}
