#include "rig.h"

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
