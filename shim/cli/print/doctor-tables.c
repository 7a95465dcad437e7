#include <inttypes.h>

#include "doctor.h"
#include "text.h"

#include "base/timestamp.h"

static void put_cell(struct buf *rows, struct str text)
{
    text_put(rows, text.len ? text : STR("-"));
    buf_put_char(rows, '\t');
}

static void put_overview(struct buf *rows, struct diagnosis *diagnosis)
{
    const struct host *host = diagnosis->host;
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

static void put_settings(struct buf *rows, struct diagnosis *diagnosis)
{
    const struct host *host = diagnosis->host;
    if (host->settings)
        buf_put(rows, STR("\nTELEMETRY\tSOURCE\tVALUE\n"));
    for (const struct setting *setting = host->settings; setting; setting = setting->next) {
        put_cell(rows, str_from(setting->name));
        put_cell(rows, str_from(setting->source));
        put_cell(rows, str_from(setting->value));
        buf_put_char(rows, '\n');
    }
}

static void put_place(struct buf *rows, struct str file, uint64_t line)
{
    if (!file.len)
        return;
    buf_put(rows, STR(" ("));
    text_put(rows, file);
    if (line)
        buf_printf(rows, ":%" PRIu64, line);
    buf_put_char(rows, ')');
}

static void put_harnesses(struct buf *rows, struct diagnosis *diagnosis)
{
    const struct table *harnesses = &diagnosis->host->roster.harnesses;
    if (harnesses->n_entries)
        buf_put(rows, STR("\nHARNESS\tAGENT\tWORKDIR\tOPTED_IN\tWHY\n"));
    TABLE_FOR_EACH (harness, harness, harnesses) {
        put_cell(rows, harness->name);
        put_cell(rows, harness->agent);
        text_put(rows, harness->workdir.len ? harness->workdir : STR("-"));
        buf_printf(rows, "%s\t%s\t%s",
                   doctor_lacks_workdir(diagnosis, harness) ? " (does not exist)" : "",
                   harness->contributes ? "yes" : "no", harness_reason(harness));
        put_place(rows, harness->file, harness->line);
        buf_put_char(rows, '\n');
    }
}

static void put_store(void *rows, const struct store *store)
{
    put_cell(rows, str_from(store->agent));
    text_put(rows, str_from(store->path));
    buf_put(rows, exists(store->path) ? STR("\n") : STR(" (not found)\n"));
}

static void put_stores(struct buf *rows, struct diagnosis *diagnosis)
{
    (void)diagnosis;
    buf_put(rows, STR("\nAGENT\tSTORE\n"));
    sources_list_stores(&(struct store_visitor){rows, put_store});
}

static void put_position(struct buf *rows, struct diagnosis *diagnosis)
{
    if (!diagnosis->position)
        return;
    buf_put(rows, STR("\nposition\t"));
    text_put(rows, diagnosis->n_signals < 0 ? str_from(position_error(diagnosis->position))
                                            : buf_str(&diagnosis->state_folder));
    buf_put(rows, diagnosis->n_signals ? STR("\n") : STR(" (watch has not run yet)\n"));
    for (int i = 0; i < diagnosis->n_signals; i++) {
        put_cell(rows, str_from(diagnosis->signals[i].name));
        buf_printf(rows, "a backlog of %" PRIu64 " items; followed since ",
                   diagnosis->signals[i].backlog);
        timestamp_put(rows, MAX_OF(diagnosis->signals[i].begins_at, 0));
        buf_put_char(rows, '\n');
    }
}

/* One line for each group of twins, written when its first member comes up. */
static void put_twins(struct buf *out, struct diagnosis *diagnosis, const struct harness *harness)
{
    const struct harness *twin = doctor_next_twin(diagnosis, harness, harness);
    if (!twin || doctor_next_twin(diagnosis, harness, nullptr) != harness)
        return;
    buf_put(out, STR("\nwarning: "));
    text_put(out, harness->name);
    for (; twin; twin = doctor_next_twin(diagnosis, harness, twin)) {
        buf_put(out, STR(", "));
        text_put(out, twin->name);
    }
    buf_put(out, STR(" cannot be told apart: each runs "));
    text_put(out, harness->agent);
    buf_put(out, STR(" in "));
    text_put(out, harness->workdir);
    buf_put(out, STR(", so sessions there that name no harness are withheld\n"));
}

static void put_folder(struct buf *out, struct diagnosis *diagnosis, const char *name)
{
    struct buf folder = {}, rows = {};
    store_put_absolute(&folder, name);
    buf_put(out, out->len ? STR("\nWork in ") : STR("Work in "));
    text_put(out, buf_str(&folder));
    buf_put(out, exists(name) ? STR(":\n") : STR(", which does not exist:\n"));
    buf_put(&rows, STR("AGENT\tEXPORT\tWATCH\tHARNESS\tWHY\n"));
    for (const struct source *const *source = sources; *source; source++) {
        if (!(*source)->agent)
            continue;
        struct finding finding = doctor_ask(diagnosis, buf_str(&folder), (*source)->agent);
        buf_printf(&rows, "%s\t%s\t%s\t", (*source)->agent,
                   finding.leaves_by_export ? "leaves" : "withheld",
                   finding.leaves_by_watch ? "leaves" : "withheld");
        put_cell(&rows, finding.name);
        buf_put(&rows, str_from(finding.why));
        put_place(&rows, finding.file, finding.line);
        buf_put_char(&rows, '\n');
    }
    text_put_table(out, &rows);
    out->failed |= folder.failed;
    buf_free(&rows);
    buf_free(&folder);
}

void doctor_put_tables(struct buf *out, struct diagnosis *diagnosis)
{
    static void (*const tables[])(struct buf *, struct diagnosis *) = {
        put_overview, put_settings, put_harnesses, put_stores, put_position,
    };
    for (size_t i = 0; i < diagnosis->n_folders; i++)
        put_folder(out, diagnosis, diagnosis->folders[i]);
    if (diagnosis->n_folders)
        return;
    for (size_t i = 0; i < ARRAY_LEN(tables); i++) {
        struct buf rows = {};
        tables[i](&rows, diagnosis);
        text_put_table(out, &rows);
        buf_free(&rows);
    }
    TABLE_FOR_EACH (harness, harness, &diagnosis->host->roster.harnesses)
        put_twins(out, diagnosis, harness);
}
