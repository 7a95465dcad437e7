/* The doctor command: what the configuration resolves to. It starts and sends nothing. */
#include <stdlib.h>

#include "cli.h"
#include "consent/withheld.h"
#include "print/doctor.h"
#include "print/text.h"
#include "run/state.h"
#include "shim/sources/source.h"

#include "base/path.h"

static bool has_destination(const struct setting *setting)
{
    for (; setting; setting = setting->next)
        if (str_ends_with(str_from(setting->name), STR(".enabled")) &&
            strcmp(setting->value, "true") == 0)
            return true;
    return false;
}

static void read_position(struct diagnosis *diagnosis)
{
    if (!state_put_folder(&diagnosis->state_folder, diagnosis->host) ||
        !(diagnosis->position = position_new(diagnosis->state_folder.data)))
        return;
    diagnosis->n_signals = position_peek(diagnosis->position, diagnosis->signals);
}

/* A folder that a harness already speaks for needs none. */
static void put_opt_in(struct buf *out, struct diagnosis *diagnosis, struct str folder)
{
    for (const struct source *const *source = sources; *source; source++) {
        if ((*source)->agent && doctor_ask(diagnosis, folder, (*source)->agent).has_harness)
            return;
    }
    buf_put(out, STR("\n    [harness."));
    text_put_quoted(out, path_name(folder));
    buf_put(out, STR("]\n    harness = \"claude-code\"  # or another agent\n    workdir = "));
    text_put_quoted(out, folder);
    buf_put(out, STR("\n    export_telemetry = true\n"));
}

/* Whoever asks about some folders is offered consent for those alone. */
static void explain_silence(struct diagnosis *diagnosis)
{
    struct buf opt_ins = {}, folder = {};
    for (size_t i = 0; i < diagnosis->n_folders; i++) {
        buf_clear(&folder);
        store_put_absolute(&folder, diagnosis->folders[i]);
        put_opt_in(&opt_ins, diagnosis, buf_str(&folder));
    }
    const char *lines = buf_cstr(&opt_ins) ? opt_ins.data : "";
    host_explain_silence(diagnosis->host, diagnosis->n_folders ? lines : nullptr);
    buf_free(&folder);
    buf_free(&opt_ins);
}

int run_doctor(const struct options *options)
{
    struct host host;
    struct buf out = {};
    struct diagnosis diagnosis = {
        .host = &host,
        .export = {.host = &host, .fallback = options->harness, .falls_back_to_agent = true},
        .watch = {.host = &host, .fallback = options->harness},
        .folders = options->operands,
        .n_folders = options->n_operands,
    };
    int status = host_start(&host, options, (struct host_mode){.flags = HT_INIT_CHECK_ONLY});
    bool loaded = status == EXIT_OK;
    if (loaded) {
        read_position(&diagnosis);
        warn_of_stray(&diagnosis.export);
    }
    diagnosis.has_destination = loaded && has_destination(host.settings);
    if (options->json)
        doctor_put_json(&out, &diagnosis, loaded);
    else if (loaded)
        doctor_put_tables(&out, &diagnosis);
    if (!text_print(&out))
        status = EXIT_LOSS;

    if (loaded && !diagnosis.has_destination) {
        explain_silence(&diagnosis);
        if (host_exports(&host))
            status = EXIT_USAGE;
    }
    position_free(diagnosis.position);
    buf_free(&diagnosis.state_folder);
    consent_free(&diagnosis.export);
    consent_free(&diagnosis.watch);
    host_deinit(&host);
    return status;
}
