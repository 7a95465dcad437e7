#include <inttypes.h>

#include "doctor.h"
#include "shim/follow/follow.h"
#include "text.h"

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
static void put_twins(struct buf *out, const struct harness *harness)
{
    if (harness->follows_twin || !harness->next_twin)
        return;
    buf_put(out, STR("\nwarning: "));
    text_put(out, harness->name);
    for (const struct harness *twin = harness->next_twin; twin; twin = twin->next_twin) {
        buf_put(out, STR(", "));
        text_put(out, twin->name);
    }
    buf_put(out, STR(" cannot be told apart: each runs "));
    text_put(out, harness->agent);
    buf_put(out, STR(" in "));
    text_put(out, harness->real_workdir);
    buf_put(out, STR(", so sessions there that name no harness are withheld\n"));
}

void doctor_put_tables(struct buf *out, const struct host *host)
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
        put_twins(out, harness);
}
