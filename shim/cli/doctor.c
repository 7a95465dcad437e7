/* The doctor command: what the configuration resolves to. It starts and sends nothing. */
#include "doctor.h"

#include "cli.h"
#include "text.h"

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
        doctor_put_json(&out, &host, loaded);
    else if (loaded)
        doctor_put_tables(&out, &host);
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
