/* The doctor command: what the configuration resolves to. It starts and sends nothing. */
#include <stdlib.h>

#include "cli.h"
#include "print/doctor.h"
#include "print/text.h"
#include "run/state.h"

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
    if (loaded)
        read_position(&diagnosis);
    diagnosis.has_destination = loaded && has_destination(host.settings);
    if (options->json)
        doctor_put_json(&out, &diagnosis, loaded);
    else if (loaded)
        doctor_put_tables(&out, &diagnosis);
    if (!text_print(&out))
        status = EXIT_LOSS;

    if (loaded && !diagnosis.has_destination) {
        host_explain_silence(&host);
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
