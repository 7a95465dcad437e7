#include "doctor.h"
#include "report.h"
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

static void report_harnesses(struct report *report, struct diagnosis *diagnosis)
{
    json_object *harnesses = report_array(report, report->root, "harnesses");
    TABLE_FOR_EACH (harness, harness, &diagnosis->host->roster.harnesses) {
        json_object *object = report_object(report, harnesses, NULL);
        report_text(report, object, "name", harness->name);
        report_text(report, object, "agent", harness->agent);
        report_text(report, object, "workdir", harness->workdir);
        if (harness->workdir.len)
            report_flag(report, object, "workdir_exists",
                        !doctor_lacks_workdir(diagnosis, harness));
        report_flag(report, object, "contributes", harness->contributes);
        report_text(report, object, "why", str_from(harness_reason(harness)));
        report_text(report, object, "file", harness->file);
        report_count(report, object, "line", harness->line);
    }
}

static void report_twins(struct report *report, struct diagnosis *diagnosis)
{
    json_object *groups = report_array(report, report->root, "ambiguous");
    TABLE_FOR_EACH (harness, harness, &diagnosis->host->roster.harnesses) {
        if (!doctor_next_twin(diagnosis, harness, harness) ||
            doctor_next_twin(diagnosis, harness, nullptr) != harness)
            continue;
        json_object *names = report_array(report, groups, NULL);
        for (const struct harness *twin = harness; twin;
             twin = doctor_next_twin(diagnosis, harness, twin))
            report_text(report, names, NULL, twin->name);
    }
}

struct store_list {
    struct report *report;
    json_object *array;
};

static void report_store(void *context, const struct store *store)
{
    struct store_list *list = context;
    json_object *object = report_object(list->report, list->array, NULL);
    report_text(list->report, object, "agent", str_from(store->agent));
    report_text(list->report, object, "path", str_from(store->path));
    report_flag(list->report, object, "exists", exists(store->path));
}

static void report_position(struct report *report, const struct diagnosis *diagnosis)
{
    json_object *object = report_object(report, report->root, "position");
    report_text(report, object, "path", buf_str(&diagnosis->state_folder));
    if (diagnosis->n_signals < 0)
        report_text(report, object, "error", str_from(position_error(diagnosis->position)));
    json_object *backlog = report_object(report, object, "backlog");
    for (int i = 0; i < diagnosis->n_signals; i++)
        report_count(report, backlog, diagnosis->signals[i].name, diagnosis->signals[i].backlog);
}

static void report_folder(struct report *report, json_object *findings, struct diagnosis *diagnosis,
                          const char *name)
{
    struct buf folder = {};
    store_put_absolute(&folder, name);
    for (const struct source *const *source = sources; *source; source++) {
        if (!(*source)->agent)
            continue;
        struct finding finding = doctor_ask(diagnosis, buf_str(&folder), (*source)->agent);
        json_object *object = report_object(report, findings, nullptr);
        report_text(report, object, "folder", buf_str(&folder));
        report_text(report, object, "agent", str_from((*source)->agent));
        report_flag(report, object, "export", finding.leaves_by_export);
        report_flag(report, object, "watch", finding.leaves_by_watch);
        report_text(report, object, "harness", finding.name);
        report_text(report, object, "why", str_from(finding.why));
        report_text(report, object, "file", finding.file);
        report_count(report, object, "line", finding.line);
    }
    report->failed |= folder.failed;
    buf_free(&folder);
}

void doctor_put_json(struct buf *out, struct diagnosis *diagnosis, bool loaded)
{
    const struct host *host = diagnosis->host;
    struct report report = report_begin();
    report_text(&report, report.root, "config", buf_str(&host->config_path));
    if (loaded) {
        report_plugin(&report, host);
        if (host->settings)
            report_settings(&report, host->settings);
        report_harnesses(&report, diagnosis);
        report_twins(&report, diagnosis);
        struct store_list stores = {&report, report_array(&report, report.root, "stores")};
        sources_list_stores(&(struct store_visitor){&stores, report_store});
        report_position(&report, diagnosis);
        json_object *findings =
            diagnosis->n_folders ? report_array(&report, report.root, "folders") : nullptr;
        for (size_t i = 0; i < diagnosis->n_folders; i++)
            report_folder(&report, findings, diagnosis, diagnosis->folders[i]);
    } else {
        report_text(&report, report.root, "error", str_from(host->error));
    }
    report_end(&report, out, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED);
}
