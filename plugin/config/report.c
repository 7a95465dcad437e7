#include "plugin/config/report.h"

#include "base/sha256.h"

enum {
    FINGERPRINT_BYTES = 6
};

static const char *const source_names[] = {
    [SOURCE_DEFAULT] = "default",
    [SOURCE_FILE] = "file",
    [SOURCE_ENV_FILE] = "env_file",
    [SOURCE_ENV] = "env",
};

static const char *fingerprint(struct load *load, struct str value)
{
    uint8_t digest[SHA256_SIZE] = {0};
    struct buf text = {.failed = !sha256(value, digest)};
    buf_put(&text, STR("sha256:"));
    buf_put_hex(&text, digest, FINGERPRINT_BYTES);
    return load_take(load, &text).data;
}

static struct name_value field(const char *name, const char *value)
{
    return (struct name_value){str_from(name), str_from(value)};
}

static const char *list_headers(struct load *load, struct pairs headers)
{
    struct buf list = {0};
    for (size_t i = 0; i < headers.n; i++) {
        const struct pair *header = &headers.sorted[i];
        buf_printf(&list, "%s%s=%s(%s)", i ? "," : "", header->shown_name,
                   fingerprint(load, header->value), source_names[header->source]);
    }
    return headers.n ? load_take(load, &list).data : "none";
}

static void log_active(struct load *load, const struct name_value *fields, size_t n_fields)
{
    if (!load->out_of_memory)
        log_write(load->log, HT_LOG_INFO, "telemetry export active", fields, n_fields);
}

static void log_otlp(struct load *load, const struct otlp_signal *signal)
{
    const struct name_value fields[] = {
        field("signal", signal->sink->name),
        field("endpoint", signal->options.shown_url),
        field("endpoint_source", source_names[signal->endpoint_source]),
        field("compression", telemetry_format(load, KEY_COMPRESSION, signal->options.gzip)),
        field("compression_source", source_names[signal->compression_source]),
        field("timeout", telemetry_format(load, KEY_TIMEOUT, signal->options.timeout)),
        field("timeout_source", source_names[signal->timeout_source]),
        field("headers", list_headers(load, signal->headers)),
        field("protocol", protocol_names[signal->options.protocol]),
    };
    /* Under the default protocol, the line is just what the specification asks for. */
    log_active(load, fields, ARRAY_LEN(fields) - (signal->options.protocol == PROTOCOL_JSON));
}

/* NULL for a text that is not set. */
static const char *value_of(struct load *load, const struct telemetry *telemetry, size_t key)
{
    const struct key_value *value = &telemetry->values[key];
    enum key_type type = telemetry_spec(key)->type;
    if (type != TYPE_PATH && type != TYPE_URL)
        return telemetry_format(load, key, value->number);
    return value->text && !telemetry_spec(key)->label ? load_show(load, str_from(value->text))
                                                      : value->text;
}

static void log_labelled_keys(struct load *load, const struct telemetry *telemetry,
                              const struct sink_type *sink)
{
    struct name_value fields[LOG_MAX_FIELDS] = {field("signal", sink->name)};
    size_t n_fields = 1;
    for (size_t i = 0; i < sink->n_keys && n_fields + 2 <= ARRAY_LEN(fields); i++) {
        size_t key = telemetry_first_key(sink) + i;
        const char *label = sink->keys[i].label;
        if (label) {
            fields[n_fields++] = field(label, value_of(load, telemetry, key));
            fields[n_fields++] = field(load_printf(load, "%s_source", label),
                                       source_names[telemetry_source(telemetry, key)]);
        }
    }
    log_active(load, fields, n_fields);
}

void report_startup(struct load *load, const struct telemetry *telemetry,
                    const struct resolved *resolved)
{
    for (size_t i = 0; i < resolved->settings.n_destinations; i++) {
        const struct sink_type *sink = resolved->destinations[i].type;
        if (sink->otlp_infix)
            log_otlp(load, &resolved->otlp[i]);
        else
            log_labelled_keys(load, telemetry, sink);
    }
}

static ht_str to_host(const char *text)
{
    return (ht_str){text, str_from(text).len};
}

struct reporter {
    struct load *load;
    const ht_init_args *host;
    const char *prefix;
    unsigned line;
};

/* A NULL value is not set, and has no row. */
static void report(struct reporter to, const char *name, const char *value, enum source source)
{
    if (!value)
        return;
    ht_setting setting = {
        .size = sizeof setting,
        .name = to_host(to.prefix ? load_printf(to.load, "%s.%s", to.prefix, name) : name),
        .value = to_host(value),
        .source = to_host(source_names[source]),
        .line = to.line,
    };
    if (!to.load->out_of_memory)
        to.host->report_setting(to.host->context, &setting);
}

static void report_otlp(struct reporter to, const struct telemetry *telemetry,
                        const struct otlp_signal *signal)
{
    const struct otlp_options *options = &signal->options;
    report(to, "endpoint", options->shown_url, signal->endpoint_source);
    report(to, "protocol", protocol_names[options->protocol],
           telemetry_source(telemetry, KEY_PROTOCOL));
    report(to, "compression", telemetry_format(to.load, KEY_COMPRESSION, options->gzip),
           signal->compression_source);
    report(to, "timeout", telemetry_format(to.load, KEY_TIMEOUT, options->timeout),
           signal->timeout_source);
    for (size_t i = 0; i < signal->headers.n; i++) {
        const struct pair *header = &signal->headers.sorted[i];
        report(to, load_printf(to.load, "header.%s", header->shown_name),
               fingerprint(to.load, header->value), header->source);
    }
    report(to, "certificate", options->certificate, SOURCE_ENV);
    report(to, "client_certificate", options->client_certificate, SOURCE_ENV);
    report(to, "client_key", options->client_key, SOURCE_ENV);
    report(to, "proxy", signal->shown_proxy, SOURCE_ENV);
    report(to, "no_proxy",
           options->no_proxy ? load_show(to.load, str_from(options->no_proxy)) : NULL, SOURCE_ENV);
}

static void report_key(struct reporter to, const char *name, const struct telemetry *telemetry,
                       size_t key)
{
    to.line = to.prefix ? 0 : telemetry->positions[key].line;
    report(to, name, value_of(to.load, telemetry, key), telemetry_source(telemetry, key));
}

static void report_signal(struct reporter to, const struct sink_type *sink,
                          const struct telemetry *telemetry, const struct resolved *resolved)
{
    to.prefix = sink->name;
    size_t first = telemetry_first_key(sink);
    bool is_enabled = telemetry_enables(telemetry, sink);
    if (is_enabled && sink->otlp_infix && resolved->disabled_by)
        report(to, "enabled", "false (OTEL_SDK_DISABLED)", resolved->disabled_by);
    else
        report(to, "enabled", is_enabled ? "true" : "false", telemetry_source(telemetry, first));

    for (size_t i = 0; sink->otlp_infix && i < resolved->settings.n_destinations; i++) {
        if (resolved->destinations[i].type == sink)
            report_otlp(to, telemetry, &resolved->otlp[i]);
    }
    for (size_t i = 0; is_enabled && i < sink->n_keys; i++) {
        if (sink->keys[i].label)
            report_key(to, sink->keys[i].label, telemetry, first + i);
    }
}

/* The keys that no signal's report has covered. */
static void report_other_keys(struct reporter to, const struct telemetry *telemetry)
{
    for (size_t key = KEY_EXPORT_ALL; key < N_SHARED_KEYS; key++)
        report_key(to, telemetry_spec(key)->name, telemetry, key);
    for (const struct sink_type *const *sink = sink_types; *sink; sink++) {
        for (size_t i = 1; i < (*sink)->n_keys; i++) {
            const struct key_spec *spec = &(*sink)->keys[i];
            if (!spec->label)
                report_key(to, spec->name, telemetry, telemetry_first_key(*sink) + i);
        }
    }
}

/* Names only, since a value may be anything. */
static void report_resource(struct reporter to, struct pairs resource)
{
    struct buf names = {0};
    for (size_t i = 0; i < resource.n; i++)
        buf_printf(&names, "%s%s", i ? "," : "", resource.sorted[i].shown_name);
    if (resource.n)
        report(to, "resource_attributes", load_take(to.load, &names).data, resource.sorted->source);
}

void report_settings(struct load *load, const ht_init_args *host, const struct telemetry *telemetry,
                     const struct resolved *resolved)
{
    if (!host->report_setting || !telemetry_has_destination(telemetry))
        return;
    struct reporter to = {.load = load, .host = host};
    for (const struct sink_type *const *sink = sink_types; *sink; sink++)
        report_signal(to, *sink, telemetry, resolved);
    report_other_keys(to, telemetry);
    report_resource(to, resolved->resource);
    to.prefix = "ignored";
    for (const struct ignored_variable *each = resolved->ignored; each && each->name; each++)
        report(to, each->name, each->reason, each->source);
}

void report_harnesses(const ht_init_args *host, const struct consent *consent)
{
    if (!host->report_harness)
        return;
    TABLE_FOR_EACH (harness, harness, &consent->harnesses) {
        if (!harness->at.file)
            continue;
        ht_harness row = {
            .size = sizeof row,
            .opt = harness->opt,
            .contributes = harness->contributes,
            .name = {harness->entry.key.data, harness->entry.key.len},
            .agent = to_host(harness->agent),
            .workdir = to_host(harness->workdir),
            .file = to_host(harness->at.file),
            .line = harness->at.line,
            .opt_line = harness->opt_line,
            .transcripts = to_host(harness->transcripts),
            .problem =
                to_host(harness->workdir_problem ? harness->workdir_problem : harness->doubt),
        };
        host->report_harness(host->context, &row);
    }
    TABLE_FOR_EACH (project, project, &consent->projects) {
        if (!project->problem)
            continue;
        ht_harness row = {
            .size = sizeof row,
            .opt = HT_OPT_OUT,
            .name = to_host(project->prefix),
            .workdir = to_host(project->directory),
            .file = to_host(project->entry.key.data),
            .problem = to_host(project->problem),
        };
        host->report_harness(host->context, &row);
    }
}
