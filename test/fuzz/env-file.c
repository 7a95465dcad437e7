/* Any bytes as env_file, through to the settings: an endpoint is http or https, and is shown
 * without its query. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "plugin/config/report.h"
#include "plugin/config/text.h"

static void check(const struct otlp_options *options)
{
    struct str url = str_from(options->url);
    if (!(str_starts_with(url, STR("http://")) || str_starts_with(url, STR("https://"))) ||
        text_has_control(url) || strchr(options->shown_url, '?') || options->timeout <= 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char path[32];
    int fd = memfd_create("env", MFD_CLOEXEC);
    if (fd < 0 || write(fd, data, size) != (ssize_t)size)
        abort();
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);

    struct telemetry telemetry;
    telemetry_init(&telemetry, "file");
    telemetry.values[telemetry_key(STR("logs"))].number = true;
    telemetry.values[telemetry_key(STR("traces"))].number = true;
    telemetry.values[KEY_ENV_FILE].text = path;
    struct str inherited = STR(OTLP_PREFIX "TRACES_ENDPOINT=https://c");
    struct env env = {.host = &(ht_str){inherited.data, inherited.len}, .n_host = 1};
    struct load load = {.arena = &(struct arena){0}, .log = log_new(NULL, 0), .home = ""};

    struct resolved resolved;
    if (resolve(&load, &telemetry, &env, STR("1"), &resolved)) {
        for (size_t i = 0; i < resolved.settings.n_destinations; i++)
            check(&resolved.destinations[i].otlp);
        report_startup(&load, &telemetry, &resolved);
    }
    load_finish(&load, NULL);
    env_free(&env);
    arena_free(load.arena);
    log_unref(load.log);
    close(fd);
    return 0;
}
