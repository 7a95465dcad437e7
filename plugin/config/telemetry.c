#include "plugin/config/telemetry.h"

#include "base/clock.h"
#include "base/duration.h"

#include "plugin/config/path.h"
#include "plugin/config/text.h"
#include "plugin/config/url.h"

enum type {
    BOOLEAN,
    COUNT,
    DURATION,
    CHOICE,
    PATH,
    URL,
};

static const char *const compressions[] = {"none", "gzip", NULL};
static const char *const trace_styles[] = {
    [STYLE_SESSION] = "session", [STYLE_GENAI] = "genai", NULL};

static const struct key_spec {
    const char *name;
    enum type type;
    int64_t fallback;
    int64_t ceiling;
    const char *const *choices;
} keys[N_KEYS] = {
    [KEY_LOGS] = {.name = "logs", .type = BOOLEAN},
    [KEY_TRACES] = {.name = "traces", .type = BOOLEAN},
    [KEY_EVENTS_FILE] = {.name = "events_file", .type = PATH},
    [KEY_ENDPOINT] = {.name = "endpoint", .type = URL},
    [KEY_PROTOCOL] = {.name = "protocol", .type = CHOICE, .choices = protocol_names},
    [KEY_COMPRESSION] = {.name = "compression", .type = CHOICE, .choices = compressions},
    [KEY_TIMEOUT] = {.name = "timeout", .type = DURATION, .fallback = 10 * SECOND},
    [KEY_EXPORT_ALL] = {.name = "export_all", .type = BOOLEAN},
    [KEY_OMIT_PROMPTS] = {.name = "omit_prompts", .type = BOOLEAN},
    [KEY_TRACE_STYLE] = {.name = "trace_style", .type = CHOICE, .choices = trace_styles},
    [KEY_ENV_FILE] = {.name = "env_file", .type = PATH},
    [KEY_QUEUE_SIZE] = {.name = "queue_size", .type = COUNT, .fallback = 2048, .ceiling = 16384},
    [KEY_BATCH_SIZE] = {.name = "batch_size", .type = COUNT, .fallback = 512, .ceiling = 4096},
    [KEY_BATCH_INTERVAL] = {.name = "batch_interval", .type = DURATION, .fallback = 5 * SECOND},
    [KEY_IDLE_FLUSH] = {.name = "idle_flush", .type = DURATION, .fallback = 5 * MINUTE},
    [KEY_SHUTDOWN_TIMEOUT] = {.name = "shutdown_timeout", .type = DURATION, .fallback = 5 * SECOND},
    [KEY_EVENTS_FILE_MAX_MB] = {.name = "events_file_max_mb",
                                .type = COUNT,
                                .fallback = 100,
                                .ceiling = 10240},
    [KEY_EVENTS_FILE_KEEP] = {.name = "events_file_keep",
                              .type = COUNT,
                              .fallback = 5,
                              .ceiling = 100},
};

enum key telemetry_key(struct str name)
{
    enum key key = 0;
    while (key < N_KEYS && !str_equal_fold(name, str_from(keys[key].name)))
        key++;
    return key;
}

const char *telemetry_key_name(enum key key)
{
    return keys[key].name;
}

const char *telemetry_format(struct load *load, enum key key, int64_t number)
{
    if (keys[key].type == BOOLEAN)
        return number ? "true" : "false";
    if (keys[key].type == CHOICE)
        return keys[key].choices[number];
    struct buf text = {0};
    (keys[key].type == DURATION ? duration_put : buf_put_int)(&text, number);
    return load_take(load, &text).data;
}

void telemetry_init(struct telemetry *telemetry, const char *file)
{
    for (enum key key = 0; key < N_KEYS; key++)
        telemetry->values[key] = (struct telemetry_value){keys[key].fallback, NULL, {file, 0}};
}

/* These return what is wrong with a value, or NULL. They never repeat it: a credential is easily
 * pasted under the wrong key. */

static const char *take_endpoint(struct load *load, struct str text, struct telemetry_value *value)
{
    struct url url;
    const char *problem = url_parse_endpoint(load, text, NULL, &url);
    if (problem)
        return problem;
    if (url.has_userinfo)
        return "must not carry userinfo, since this file holds no credentials; put them in "
               "env_file, as OTEL_EXPORTER_OTLP_HEADERS";
    value->text = load_copy(load, text).data;
    return NULL;
}

static const char *take_choice(struct load *load, const char *const *choices, struct str text,
                               struct telemetry_value *value)
{
    for (value->number = 0; choices[value->number]; value->number++) {
        if (str_equal(text, str_from(choices[value->number])))
            return NULL;
    }
    struct buf problem = {0};
    for (size_t i = 0; choices[i]; i++)
        buf_printf(&problem, "%s \"%s\"", i ? " or" : "must be", choices[i]);
    return load_take(load, &problem).data;
}

static const char *take_text(struct load *load, const struct document *document,
                             const struct key_spec *spec, struct str given,
                             struct telemetry_value *value)
{
    struct str text = text_trim(given);
    switch (spec->type) {
    case DURATION:
        if (!duration_parse(text, &value->number))
            return "is not a duration; write a number and a unit, such as \"500ms\", \"10s\" or "
                   "\"1h30m\"";
        return value->number > 0 ? NULL : "must be positive, such as \"5s\"";
    case CHOICE:
        return take_choice(load, spec->choices, text, value);
    case URL:
        return text.len ? take_endpoint(load, text, value) : NULL;
    default:
        if (!text.len)
            return given.len ? "is blank; give a path, or \"\" for none" : NULL;
        return path_resolve(load, document->directory, text, &value->text);
    }
}

static const char *take_value(struct load *load, const struct document *document,
                              const struct key_spec *spec, const struct toml_value *given,
                              struct telemetry_value *value)
{
    if (given->type == TOML_STRING)
        return take_text(load, document, spec, given->text, value);
    value->number = spec->type == BOOLEAN ? given->boolean : given->integer;
    if (spec->type == COUNT && (value->number < 1 || value->number > spec->ceiling))
        return load_printf(load, "must be positive and at most %d", (int)spec->ceiling);
    return NULL;
}

static bool read_key(struct load *load, const struct document *document,
                     const struct toml_value *table, enum key key, struct telemetry_value *value)
{
    const struct key_spec *spec = &keys[key];
    enum toml_type type = spec->type == BOOLEAN ? TOML_BOOLEAN
                          : spec->type == COUNT ? TOML_INTEGER
                                                : TOML_STRING;
    const struct toml_value *given;
    if (!document_find(load, document, "telemetry", table, spec->name, type, &given))
        return false;
    if (!given)
        return true;
    value->at = document_at(document, given);
    const char *problem = take_value(load, document, spec, given, value);
    return !problem || document_refuse(load, document, "telemetry", given, problem);
}

static const char *advice_for_unknown(struct load *load, struct str name)
{
    if (text_is_near(name, STR("export_telemetry"), 2))
        return "it belongs in a harness's table, and export_all here covers them all";
    for (size_t n_typos = 0; n_typos <= MIN_OF(name.len / 3, 4); n_typos++) {
        for (enum key key = 0; key < N_KEYS; key++) {
            if (text_is_near(name, str_from(keys[key].name), n_typos))
                return load_printf(load, "did you mean \"%s\"?", keys[key].name);
        }
    }

    struct buf advice = {0};
    for (enum key key = 0; key < N_KEYS; key++)
        buf_printf(&advice, "%s %s", key ? "," : "the keys are", keys[key].name);
    return load_take(load, &advice).data;
}

static bool check_known(struct load *load, const struct document *document,
                        const struct toml_value *member)
{
    if (telemetry_key(member->key) != N_KEYS)
        return true;
    if (str_equal_fold(member->key, STR("headers")))
        return document_refuse(load, document, "telemetry", member,
                               "headers carry credentials, and this file holds none; set "
                               "OTEL_EXPORTER_OTLP_HEADERS, best in the file that env_file names");
    return load_fail(load, document_at(document, member), "unknown key \"%s\" in [telemetry]; %s",
                     load_show(load, member->key), advice_for_unknown(load, member->key));
}

/* Defaults count too. When the file does not set `blamed`, the other key is at fault. */
static bool check_order(struct load *load, const struct telemetry *telemetry, enum key lower,
                        enum key upper, enum key blamed)
{
    const struct telemetry_value *values = telemetry->values;
    if (values[lower].number <= values[upper].number)
        return true;
    if (!values[blamed].at.line)
        blamed = blamed == lower ? upper : lower;
    return load_fail(load, values[blamed].at,
                     "[telemetry] \"%s\": %s (%s) must not exceed %s (%s); lower the first or "
                     "raise the second",
                     keys[blamed].name, keys[lower].name,
                     telemetry_format(load, lower, values[lower].number), keys[upper].name,
                     telemetry_format(load, upper, values[upper].number));
}

bool telemetry_read(struct load *load, const struct document *document,
                    const struct toml_value *table, struct telemetry *telemetry)
{
    TOML_FOR_EACH (member, table) {
        if (!check_known(load, document, member))
            return false;
        enum key key = telemetry_key(member->key);
        if (!read_key(load, document, table, key, &telemetry->values[key]))
            return false;
    }
    return check_order(load, telemetry, KEY_BATCH_SIZE, KEY_QUEUE_SIZE, KEY_BATCH_SIZE) &&
           check_order(load, telemetry, KEY_BATCH_INTERVAL, KEY_IDLE_FLUSH, KEY_IDLE_FLUSH);
}

bool telemetry_has_destination(const struct telemetry *telemetry)
{
    const struct telemetry_value *values = telemetry->values;
    return values[KEY_LOGS].number || values[KEY_TRACES].number || values[KEY_EVENTS_FILE].text;
}

const char *telemetry_changes(struct load *load, const struct telemetry *a,
                              const struct telemetry *b)
{
    struct buf names = {0};
    for (enum key key = 0; key < N_KEYS; key++) {
        if (a->values[key].number != b->values[key].number ||
            !str_equal(str_from(a->values[key].text), str_from(b->values[key].text)))
            buf_printf(&names, "%s%s", names.len ? ", " : "", keys[key].name);
    }
    return load_take(load, &names).data;
}
