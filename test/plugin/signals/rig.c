#include "rig.h"

#include "base/sha256.h"

struct rig rig_new(const char *settings)
{
    struct collector *collector = collector_start(NULL);
    const char *config = textf("[telemetry]\nlogs = true\ntraces = true\nexport_all = true\n"
                               "events_file = \"events.jsonl\"\nendpoint = \"%s\"\n"
                               "shutdown_timeout = \"1m\"\n%s\n",
                               collector_url(collector), settings);
    if (!strstr(settings, "batch_interval"))
        config = textf("%sbatch_interval = \"1h\"\nidle_flush = \"1h\"\n", config);
    return (struct rig){collector, host_new(harness_telemetry_plugin(), config)};
}

struct rig rig_start(const char *settings)
{
    struct rig rig = rig_new(settings);
    host_start(rig.host);
    return rig;
}

void rig_free(struct rig rig)
{
    host_free(rig.host);
    collector_stop(rig.collector);
}

json_object *rig_lines(struct rig rig)
{
    return received_lines(textf("%s/events.jsonl", rig.host->dir));
}

void rig_send_paced(struct rig rig, ht_item item)
{
    WAIT_UNTIL(host_signal(rig.host, "logs").room && host_signal(rig.host, "events_file").room);
    host_send(rig.host, item);
}

json_object *rig_span(struct rig rig, const char *name)
{
    json_object *spans = received_spans(rig.collector), *found = NULL;
    for (size_t i = 0; i < json_count(spans); i++) {
        if (strcmp(json_text(json_nth(spans, i), "/name"), name) == 0) {
            ck_assert_msg(!found, "two spans are named %s", name);
            found = json_nth(spans, i);
        }
    }
    ck_assert_msg(found, "no span is named %s", name);
    return found;
}

void rig_wait_for_spans(struct rig rig, uint64_t n_exported, uint64_t n_waiting)
{
    WAIT_UNTIL(!host_stats(rig.host).intake_pending &&
               host_signal(rig.host, "traces").exported >= n_exported);
    ck_assert_uint_eq(host_signal(rig.host, "traces").exported, n_exported);
    ck_assert_uint_eq(host_signal(rig.host, "traces").pending, n_waiting);
}

const char *hash_of(struct str text, size_t n_bytes)
{
    uint8_t digest[SHA256_SIZE];
    MUST(sha256(text, digest));
    const char *hex = "";
    for (size_t i = 0; i < n_bytes; i++)
        hex = textf("%s%02x", hex, digest[i]);
    return hex;
}

const char *id_of_key(const char *key)
{
    const char *trace_id = hash_of(STR("trace:claude-code:session-1"), 16);
    return hash_of(str_from(textf("harness-item:%s:key:%s", trace_id, key)), 8);
}
