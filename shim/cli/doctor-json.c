#include "doctor.h"
#include "report.h"
#include "shim/follow/follow.h"
#include "text.h"

static void report_plugin(struct report *report, const struct host *host)
{
    json_object *object = report_object(report, report->root, "plugin");
    report_text(report, object, "path", str_from(ht_library_path(host->library)));
    report_text(report, object, "name", str_of(host->plugin->name));
    report_text(report, object, "version", str_of(host->plugin->version));
    report_flag(report, object, "exports", host_exports(host));
}

static void report_settings(struct report *report, const struct setting *setting)
{
    json_object *settings = report_object(report, report->root, "telemetry");
    for (; setting; setting = setting->next) {
        json_object *object = report_object(report, settings, setting->name);
        report_text(report, object, "value", str_from(setting->value));
        report_text(report, object, "source", str_from(setting->source));
    }
}

static void report_harnesses(struct report *report, const struct roster *roster)
{
    json_object *harnesses = report_array(report, report->root, "harnesses");
    for (const struct harness *harness = roster->first; harness; harness = harness->next) {
        json_object *object = report_object(report, harnesses, NULL);
        report_text(report, object, "name", harness->name);
        report_text(report, object, "agent", harness->agent);
        report_text(report, object, "workdir", harness->workdir);
        report_flag(report, object, "contributes", harness->contributes);
        report_text(report, object, "why", str_from(harness_reason(harness)));
        report_text(report, object, "file", harness->file);
        report_count(report, object, "line", harness->line);
    }
}

static void report_twins(struct report *report, const struct roster *roster)
{
    json_object *groups = report_array(report, report->root, "ambiguous");
    for (const struct harness *harness = roster->first; harness; harness = harness->next) {
        if (harness->follows_twin || !harness->next_twin)
            continue;
        json_object *names = report_array(report, groups, NULL);
        for (const struct harness *twin = harness; twin; twin = twin->next_twin)
            report_text(report, names, NULL, twin->name);
    }
}

struct store_list {
    struct report *report;
    json_object *array;
};

static void report_store(void *context, const char *agent, const char *path)
{
    struct store_list *list = context;
    json_object *object = report_object(list->report, list->array, NULL);
    report_text(list->report, object, "agent", str_from(agent));
    report_text(list->report, object, "path", str_from(path));
    report_flag(list->report, object, "exists", exists(path));
}

void doctor_put_json(struct buf *out, const struct host *host, bool loaded)
{
    struct report report = report_begin();
    report_text(&report, report.root, "config", buf_str(&host->config_path));
    if (loaded) {
        report_plugin(&report, host);
        if (host->settings)
            report_settings(&report, host->settings);
        report_harnesses(&report, &host->roster);
        report_twins(&report, &host->roster);
        struct store_list stores = {&report, report_array(&report, report.root, "stores")};
        follow_list_stores(report_store, &stores);
    } else {
        report_text(&report, report.root, "error", str_from(host->error));
    }
    report_end(&report, out, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED);
}
