#include "plugin/config/resolve.h"

#include "plugin/config/secrets.h"

#include <sys/utsname.h>

static bool add_destination(struct load *load, const struct telemetry *telemetry, struct env *env,
                            struct table *secrets, const struct sink_type *sink,
                            struct resolved *resolved)
{
    size_t key = telemetry_first_key(sink);
    const struct key_value *values = &telemetry->values[key];
    const char *problem = sink->check ? sink->check(values) : NULL;
    if (problem)
        return load_fail(load, telemetry->positions[key], "[telemetry] \"%s\": %s", sink->name,
                         problem);

    size_t index = resolved->settings.n_destinations++;
    struct otlp_signal *otlp = &resolved->otlp[index];
    otlp->sink = sink;
    if (sink->otlp_infix && !otlp_resolve(load, telemetry, env, secrets, otlp))
        return false;
    resolved->destinations[index] = (struct destination){sink, values, otlp->options};
    return true;
}

static bool resolve_destinations(struct load *load, const struct telemetry *telemetry,
                                 struct env *env, struct resolved *resolved)
{
    struct table secrets = {0};
    bool ok = true;
    for (const struct sink_type *const *sink = sink_types; ok && *sink; sink++) {
        if (telemetry_enables(telemetry, *sink) && !((*sink)->otlp_infix && resolved->disabled_by))
            ok = add_destination(load, telemetry, env, &secrets, *sink, resolved);
    }

    struct sink_options *options = &resolved->settings.sinks;
    options->secrets = secrets_list(load, &secrets);
    options->n_secrets = options->secrets ? secrets.n_entries : 0;
    table_free(&secrets);
    return ok;
}

static bool enables_otlp(const struct telemetry *telemetry)
{
    const struct sink_type *const *sink = sink_types;
    while (*sink && !((*sink)->otlp_infix && telemetry_enables(telemetry, *sink)))
        sink++;
    return *sink;
}

static void resolve_sdk_disabled(struct load *load, struct env *env, struct resolved *resolved)
{
    struct variable disabled = env_get(load, env, "OTEL_SDK_DISABLED");
    bool is_true = str_equal_fold(disabled.value, STR("true"));
    bool is_valid = is_true || str_equal_fold(disabled.value, STR("false"));
    env_note(load, env, disabled, is_valid ? USE_TAKEN : USE_INVALID);
    if (is_true) {
        resolved->disabled_by = disabled.source;
        load_warn(load, disabled.at, "OTEL_SDK_DISABLED is true, so logs and traces are off");
    } else if (disabled.name && !is_valid) {
        load_warn(load, disabled.at,
                  "OTEL_SDK_DISABLED is ignored: only true turns logs and traces off");
    }
}

/* What must be known before any OTLP signal is resolved. */
static bool prepare_otlp(struct load *load, const struct telemetry *telemetry, struct env *env,
                         struct resolved *resolved)
{
    if (!enables_otlp(telemetry)) {
        if (env_host_has_prefix(env, STR(OTLP_PREFIX)))
            log_write(load->log, HT_LOG_INFO,
                      OTLP_PREFIX "* variables are ignored; to export over OTLP, set logs = true "
                                  "or traces = true in [telemetry]",
                      NULL, 0);
        return true;
    }
    const char *file = telemetry->values[KEY_ENV_FILE].text;
    if (file && !env_read_file(load, env, file, telemetry->positions[KEY_ENV_FILE]))
        return false;
    resolve_sdk_disabled(load, env, resolved);
    return true;
}

static void resolve_resource(struct load *load, struct env *env, struct str host_version,
                             struct resolved *resolved)
{
    struct utsname host = {0};
    uname(&host);
    const struct name_value own[] = {
        {STR("service.name"), STR("harness")},
        {STR("service.version"), load_copy(load, host_version)},
        {STR("host.name"), load_copy(load, str_from(host.nodename))},
    };
    resolved->resource = pairs_read_resource(load, env_take(load, env, "OTEL_RESOURCE_ATTRIBUTES"),
                                             own, ARRAY_LEN(own));
    struct sink_options *options = &resolved->settings.sinks;
    options->resource = pairs_flatten(load, own, ARRAY_LEN(own), resolved->resource);
    options->n_resource = ARRAY_LEN(own) + resolved->resource.n;
}

bool resolve(struct load *load, const struct telemetry *telemetry, struct env *env,
             struct str host_version, struct resolved *resolved)
{
    const struct key_value *values = telemetry->values;
    *resolved = (struct resolved){};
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
    env_note_host(load, env);
    if (!prepare_otlp(load, telemetry, env, resolved) ||
        !resolve_destinations(load, telemetry, env, resolved))
        return false;
    if (resolved->settings.n_destinations)
        resolve_resource(load, env, host_version, resolved);
    resolved->ignored = uses_list_ignored(load, &env->uses);
    return !load->problem;
}
