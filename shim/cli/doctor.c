/* The doctor command: what the configuration resolves to. It starts and sends nothing. */
#include <inttypes.h>
#include <unistd.h>

#include "cli.h"
#include "host.h"
#include "report.h"
#include "shim/follow/follow.h"
#include "text.h"

/* The next harness after `previous`, or the first, whose sessions look like this one's. */
static const struct harness *next_twin(const struct roster *roster, const struct harness *harness,
                                       const struct harness *previous)
{
    const struct harness *twin = harness_claiming(previous ? previous->next : roster->first,
                                                  harness->agent, buf_str(&harness->real_workdir));
    return twin == harness ? next_twin(roster, harness, twin) : twin;
}

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

/* ---- Tables ---------------------------------------------------------------------------------- */

static void put_cell(struct buf *rows, struct str text)
{
    text_put(rows, text.len ? text : STR("-"));
    buf_put_char(rows, '\t');
}

static void put_overview(struct buf *rows, const struct host *host)
{
    buf_put(rows, STR("config\t"));
    text_put(rows, buf_str(&host->config_path));
    buf_printf(rows, "%s\nplugin\t", exists(host->config_path.data) ? "" : " (not found)");
    text_put(rows, str_from(ht_library_path(host->library)));
    buf_put(rows, STR(" ("));
    text_put(rows, str_of(host->plugin->name));
    buf_put_char(rows, ' ');
    text_put(rows, str_of(host->plugin->version));
    buf_printf(rows, ", ABI %d.%d)\n", host->plugin->abi_major, host->plugin->abi_minor);
}

static void put_settings(struct buf *rows, const struct host *host)
{
    if (host->settings)
        buf_put(rows, STR("\nTELEMETRY\tSOURCE\tVALUE\n"));
    for (const struct setting *setting = host->settings; setting; setting = setting->next) {
        put_cell(rows, str_from(setting->name));
        put_cell(rows, str_from(setting->source));
        put_cell(rows, str_from(setting->value));
        buf_put_char(rows, '\n');
    }
}

static void put_harnesses(struct buf *rows, const struct host *host)
{
    if (host->roster.first)
        buf_put(rows, STR("\nHARNESS\tAGENT\tWORKDIR\tCONTRIBUTES\tWHY\n"));
    for (const struct harness *harness = host->roster.first; harness; harness = harness->next) {
        put_cell(rows, harness->name);
        put_cell(rows, harness->agent);
        put_cell(rows, harness->workdir);
        buf_printf(rows, "%s\t%s (", harness->contributes ? "yes" : "no", harness_reason(harness));
        text_put(rows, harness->file);
        buf_printf(rows, ":%" PRIu64 ")\n", harness->line);
    }
}

static void put_store(void *rows, const char *agent, const char *path)
{
    put_cell(rows, str_from(agent));
    text_put(rows, str_from(path));
    buf_put(rows, exists(path) ? STR("\n") : STR(" (not found)\n"));
}

static void put_stores(struct buf *rows, const struct host *host)
{
    (void)host;
    buf_put(rows, STR("\nAGENT\tSTORE\n"));
    follow_list_stores(put_store, rows);
}

/* One line for each group of twins, written when its first member comes up. */
static void put_twins(struct buf *out, const struct roster *roster, const struct harness *harness)
{
    const struct harness *twin = next_twin(roster, harness, NULL);
    if (!twin || twin != next_twin(roster, harness, harness))
        return;
    buf_put(out, STR("\nwarning: "));
    text_put(out, harness->name);
    for (; twin; twin = next_twin(roster, harness, twin)) {
        buf_put(out, STR(", "));
        text_put(out, twin->name);
    }
    buf_put(out, STR(" cannot be told apart: each runs "));
    text_put(out, harness->agent);
    buf_put(out, STR(" in "));
    text_put(out, buf_str(&harness->real_workdir));
    buf_put(out, STR(", so sessions there that name no harness are withheld\n"));
}

static void put_tables(struct buf *out, const struct host *host)
{
    static void (*const tables[])(struct buf *, const struct host *) = {
        put_overview,
        put_settings,
        put_harnesses,
        put_stores,
    };
    for (size_t i = 0; i < ARRAY_LEN(tables); i++) {
        struct buf rows = {0};
        tables[i](&rows, host);
        text_put_table(out, &rows);
        buf_free(&rows);
    }
    for (const struct harness *harness = host->roster.first; harness; harness = harness->next)
        put_twins(out, &host->roster, harness);
}

/* ---- JSON ------------------------------------------------------------------------------------ */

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
        json_object *twins = report_array(report, object, "ambiguous_with");
        for (const struct harness *twin = NULL; (twin = next_twin(roster, harness, twin));)
            report_text(report, twins, NULL, twin->name);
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

static void put_json(struct buf *out, const struct host *host, bool loaded)
{
    struct report report = report_begin();
    report_text(&report, report.root, "config", buf_str(&host->config_path));
    if (loaded) {
        report_plugin(&report, host);
        if (host->settings)
            report_settings(&report, host->settings);
        report_harnesses(&report, &host->roster);
        struct store_list stores = {&report, report_array(&report, report.root, "stores")};
        follow_list_stores(report_store, &stores);
    } else {
        report_text(&report, report.root, "error", str_from(host->error));
    }
    report_end(&report, out, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED);
}

static bool has_destination(const struct setting *setting)
{
    for (; setting; setting = setting->next)
        if (str_ends_with(str_from(setting->name), STR(".enabled")) &&
            strcmp(setting->value, "true") == 0)
            return true;
    return false;
}

int run_doctor(const struct options *options)
{
    struct host host;
    struct buf out = {0};
    int status = host_start(&host, options, HT_INIT_CHECK_ONLY);
    bool loaded = status == EXIT_OK;
    if (options->json)
        put_json(&out, &host, loaded);
    else if (loaded)
        put_tables(&out, &host);
    if (!text_print(&out))
        status = EXIT_LOSS;

    if (loaded && !has_destination(host.settings)) {
        host_explain_silence(&host);
        if (host_exports(&host))
            status = EXIT_USAGE;
    }
    host_deinit(&host);
    return status;
}
