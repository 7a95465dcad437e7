#include "plugin/config/resolve.h"

#include "plugin/config/secrets.h"

#include <sys/utsname.h>

static void add_destination(struct resolved *resolved, struct destination destination)
{
    resolved->destinations[resolved->settings.n_destinations++] = destination;
}

static bool resolve_signals(struct load *load, const struct telemetry *telemetry,
                            const struct env *env, struct resolved *resolved)
{
    struct table secrets = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < ARRAY_LEN(resolved->otlp); i++) {
        struct otlp_signal *signal = &resolved->otlp[i];
        signal->enabled = telemetry->values[signal->key].number;
        if (signal->enabled && (ok = otlp_resolve(load, telemetry, env, &secrets, signal)))
            add_destination(resolved,
                            (struct destination){.signal = telemetry_key_name(signal->key),
                                                 .otlp = signal->options});
    }

    struct sink_options *options = &resolved->settings.sinks;
    options->secrets = secrets_list(load, &secrets);
    options->n_secrets = options->secrets ? secrets.n_entries : 0;
    table_free(&secrets);
    return ok;
}

static bool resolve_otlp(struct load *load, const struct telemetry *telemetry, struct env *env,
                         struct resolved *resolved)
{
    const struct telemetry_value *values = telemetry->values;
    if (!values[KEY_LOGS].number && !values[KEY_TRACES].number) {
        if (env_host_has_prefix(env, STR(OTLP_PREFIX)))
            log_write(load->log, HT_LOG_INFO,
                      OTLP_PREFIX "* variables are ignored; to export over OTLP, set logs = true "
                                  "or traces = true in [telemetry]",
                      NULL, 0);
        return true;
    }
    const struct telemetry_value *file = &values[KEY_ENV_FILE];
    if (file->text && !env_read_file(load, env, file->text, file->at))
        return false;

    struct variable disabled = env_get(env, "OTEL_SDK_DISABLED");
    if (str_equal_fold(disabled.value, STR("true"))) {
        resolved->disabled_by = disabled.source;
        load_warn(load, disabled.at, "OTEL_SDK_DISABLED is true, so logs and traces are off");
        return true;
    }
    if (disabled.name && !str_equal_fold(disabled.value, STR("false")))
        load_warn(load, disabled.at,
                  "OTEL_SDK_DISABLED is ignored: only true turns logs and traces off");
    return resolve_signals(load, telemetry, env, resolved);
}

static void resolve_resource(struct load *load, const struct env *env, struct str host_version,
                             struct resolved *resolved)
{
    struct utsname host = {0};
    uname(&host);
    const struct name_value own[] = {
        {STR("service.name"), STR("harness")},
        {STR("service.version"), load_copy(load, host_version)},
        {STR("host.name"), load_copy(load, str_from(host.nodename))},
    };
    resolved->resource =
        pairs_read_resource(load, env_get(env, "OTEL_RESOURCE_ATTRIBUTES"), own, ARRAY_LEN(own));
    struct sink_options *options = &resolved->settings.sinks;
    options->resource = pairs_flatten(load, own, ARRAY_LEN(own), resolved->resource);
    options->n_resource = ARRAY_LEN(own) + resolved->resource.n;
}

bool resolve(struct load *load, const struct telemetry *telemetry, struct env *env,
             struct str host_version, struct resolved *resolved)
{
    const struct telemetry_value *values = telemetry->values;
    *resolved = (struct resolved){
        .otlp = {{.key = KEY_LOGS, .infix = "LOGS_"}, {.key = KEY_TRACES, .infix = "TRACES_"}},
    };
    resolved->settings = (struct settings){
        .destinations = resolved->destinations,
        .sinks.queue_size = (size_t)values[KEY_QUEUE_SIZE].number,
        .sinks.batch_size = (size_t)values[KEY_BATCH_SIZE].number,
        .sinks.batch_interval = values[KEY_BATCH_INTERVAL].number,
        .sinks.idle_flush = values[KEY_IDLE_FLUSH].number,
        .sinks.trace_style = (enum trace_style)values[KEY_TRACE_STYLE].number,
        .sinks.environment = load->environment,
        .omit_prompts = values[KEY_OMIT_PROMPTS].number,
        .shutdown_timeout = values[KEY_SHUTDOWN_TIMEOUT].number,
    };
    if (!resolve_otlp(load, telemetry, env, resolved))
        return false;
    if (values[KEY_EVENTS_FILE].text) {
        struct file_options file = {
            .path = values[KEY_EVENTS_FILE].text,
            .max_bytes = values[KEY_EVENTS_FILE_MAX_MB].number << 20,
            .keep = (int)values[KEY_EVENTS_FILE_KEEP].number,
        };
        add_destination(resolved, (struct destination){.signal = "events_file", .file = file});
    }
    if (resolved->settings.n_destinations)
        resolve_resource(load, env, host_version, resolved);
    return !load->problem;
}
