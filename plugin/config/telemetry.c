#include "plugin/config/telemetry.h"

#include <assert.h>

#include "base/clock.h"
#include "base/duration.h"

#include "plugin/config/path.h"
#include "plugin/config/text.h"
#include "plugin/config/url.h"

static const char *const compressions[] = {"none", "gzip", NULL};
static const char *const trace_styles[] = {
    [STYLE_SESSION] = "session", [STYLE_GENAI] = "genai", NULL};

static const struct key_spec shared_keys[N_SHARED_KEYS] = {
    [KEY_ENDPOINT] = {"endpoint", .type = TYPE_URL},
    [KEY_PROTOCOL] = {"protocol", .type = TYPE_CHOICE, .choices = protocol_names},
    [KEY_COMPRESSION] = {"compression", .type = TYPE_CHOICE, .choices = compressions},
    [KEY_TIMEOUT] = {"timeout", .type = TYPE_DURATION, .fallback = 10 * SECOND},
    [KEY_EXPORT_ALL] = {"export_all", .type = TYPE_BOOLEAN},
    [KEY_OMIT_PROMPTS] = {"omit_prompts", .type = TYPE_BOOLEAN},
    [KEY_TRACE_STYLE] = {"trace_style", .type = TYPE_CHOICE, .choices = trace_styles},
    [KEY_ENV_FILE] = {"env_file", .type = TYPE_PATH},
    [KEY_QUEUE_SIZE] = {"queue_size", .type = TYPE_COUNT, .fallback = 2048, .ceiling = 16384},
    [KEY_BATCH_SIZE] = {"batch_size", .type = TYPE_COUNT, .fallback = 512, .ceiling = 4096},
    [KEY_BATCH_INTERVAL] = {"batch_interval", .type = TYPE_DURATION, .fallback = 5 * SECOND},
    [KEY_IDLE_FLUSH] = {"idle_flush", .type = TYPE_DURATION, .fallback = 5 * MINUTE},
    [KEY_SHUTDOWN_TIMEOUT] = {"shutdown_timeout", .type = TYPE_DURATION, .fallback = 5 * SECOND},
};

const struct key_spec *telemetry_spec(size_t key)
{
    if (key < N_SHARED_KEYS)
        return &shared_keys[key];
    size_t index = key - N_SHARED_KEYS;
    const struct sink_type *const *sink = sink_types;
    for (; *sink && index >= (*sink)->n_keys; sink++)
        index -= (*sink)->n_keys;
    return *sink ? &(*sink)->keys[index] : NULL;
}

static const char *name_of(size_t key)
{
    return telemetry_spec(key)->name;
}

/* Messages list the sinks' keys first, so a list starts at N_SHARED_KEYS and goes round. */
static size_t next_listed(size_t key)
{
    size_t next = telemetry_spec(key + 1) ? key + 1 : 0;
    return next == N_SHARED_KEYS ? NO_KEY : next;
}

size_t telemetry_key(struct str name)
{
    for (size_t key = 0; telemetry_spec(key); key++) {
        if (str_equal_fold(name, str_from(name_of(key))))
            return key;
    }
    return NO_KEY;
}

size_t telemetry_first_key(const struct sink_type *sink)
{
    size_t key = telemetry_key(str_from(sink->name));
    assert(key < MAX_KEYS && telemetry_spec(key) == sink->keys);
    return key;
}

const char *telemetry_format(struct load *load, size_t key, int64_t number)
{
    const struct key_spec *spec = telemetry_spec(key);
    if (spec->type == TYPE_BOOLEAN)
        return number ? "true" : "false";
    if (spec->type == TYPE_CHOICE)
        return spec->choices[number];
    struct buf text = {0};
    (spec->type == TYPE_DURATION ? duration_put : buf_put_int)(&text, number);
    return load_take(load, &text).data;
}

void telemetry_init(struct telemetry *telemetry, const char *file)
{
    assert(!telemetry_spec(MAX_KEYS));
    *telemetry = (struct telemetry){};
    for (size_t key = 0; telemetry_spec(key); key++) {
        telemetry->values[key].number = telemetry_spec(key)->fallback;
        telemetry->positions[key].file = file;
    }
}

void telemetry_keep(struct load *load, struct telemetry *telemetry)
{
    for (size_t key = 0; telemetry_spec(key); key++)
        telemetry->values[key].text = load_keep(load, telemetry->values[key].text);
}

/* These return what is wrong with a value, or NULL. They never repeat it: a credential is easily
 * pasted under the wrong key. */

static const char *take_endpoint(struct load *load, struct str text, struct key_value *value)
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
                               struct key_value *value)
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
                             const struct key_spec *spec, struct str given, struct key_value *value)
{
    struct str text = text_trim(given);
    switch (spec->type) {
    case TYPE_DURATION:
        if (!duration_parse(text, &value->number))
            return "is not a duration; write a number and a unit, such as \"500ms\", \"10s\" or "
                   "\"1h30m\"";
        return value->number > 0 ? NULL : "must be positive, such as \"5s\"";
    case TYPE_CHOICE:
        return take_choice(load, spec->choices, text, value);
    case TYPE_URL:
        return text.len ? take_endpoint(load, text, value) : NULL;
    default:
        if (!text.len)
            return given.len ? "is blank; give a path, or \"\" for none" : NULL;
        return path_resolve(load, document->directory, text, &value->text);
    }
}

static const char *take_value(struct load *load, const struct document *document,
                              const struct key_spec *spec, const struct toml_value *given,
                              struct key_value *value)
{
    if (given->type == TOML_STRING)
        return take_text(load, document, spec, given->text, value);
    value->number = spec->type == TYPE_BOOLEAN ? given->boolean : given->integer;
    if (spec->type == TYPE_COUNT && (value->number < 1 || value->number > spec->ceiling))
        return load_printf(load, "must be positive and at most %d", (int)spec->ceiling);
    return NULL;
}

static bool read_key(struct load *load, const struct document *document,
                     const struct toml_value *table, size_t key, struct telemetry *telemetry)
{
    const struct key_spec *spec = telemetry_spec(key);
    enum toml_type type = spec->type == TYPE_BOOLEAN ? TOML_BOOLEAN
                          : spec->type == TYPE_COUNT ? TOML_INTEGER
                                                     : TOML_STRING;
    const struct toml_value *given;
    if (!document_find(load, document, "telemetry", table, spec->name, type, &given))
        return false;
    if (!given)
        return true;
    telemetry->positions[key] = document_at(document, given);
    const char *problem = take_value(load, document, spec, given, &telemetry->values[key]);
    return !problem || document_refuse(load, document, "telemetry", given, problem);
}

static const char *advice_for_unknown(struct load *load, struct str name)
{
    if (text_is_near(name, STR("export_telemetry"), 2))
        return "it belongs in a harness's table, and export_all here covers them all";
    for (size_t n_typos = 0; n_typos <= MIN_OF(name.len / 3, 4); n_typos++) {
        for (size_t key = 0; telemetry_spec(key); key++) {
            if (text_is_near(name, str_from(name_of(key)), n_typos))
                return load_printf(load, "did you mean \"%s\"?", name_of(key));
        }
    }

    struct buf advice = {0};
    for (size_t key = N_SHARED_KEYS; key != NO_KEY; key = next_listed(key))
        buf_printf(&advice, "%s %s", advice.len ? "," : "the keys are", name_of(key));
    return load_take(load, &advice).data;
}

static bool check_known(struct load *load, const struct document *document,
                        const struct toml_value *member)
{
    if (telemetry_key(member->key) != NO_KEY)
        return true;
    if (str_equal_fold(member->key, STR("headers")))
        return document_refuse(load, document, "telemetry", member,
                               "headers carry credentials, and this file holds none; set "
                               "OTEL_EXPORTER_OTLP_HEADERS, best in the file that env_file names");
    return load_fail(load, document_at(document, member), "unknown key \"%s\" in [telemetry]; %s",
                     load_show(load, member->key), advice_for_unknown(load, member->key));
}

/* Defaults count too. When the file does not set `blamed`, the other key is at fault. */
static bool check_order(struct load *load, const struct telemetry *telemetry, size_t lower,
                        size_t upper, size_t blamed)
{
    const struct key_value *values = telemetry->values;
    if (values[lower].number <= values[upper].number)
        return true;
    if (!telemetry->positions[blamed].line)
        blamed = blamed == lower ? upper : lower;
    return load_fail(load, telemetry->positions[blamed],
                     "[telemetry] \"%s\": %s (%s) must not exceed %s (%s); lower the first or "
                     "raise the second",
                     name_of(blamed), name_of(lower),
                     telemetry_format(load, lower, values[lower].number), name_of(upper),
                     telemetry_format(load, upper, values[upper].number));
}

bool telemetry_read(struct load *load, const struct document *document,
                    const struct toml_value *table, struct telemetry *telemetry)
{
    TOML_FOR_EACH (member, table) {
        if (!check_known(load, document, member))
            return false;
        size_t key = telemetry_key(member->key);
        if (!read_key(load, document, table, key, telemetry))
            return false;
    }
    return check_order(load, telemetry, KEY_BATCH_SIZE, KEY_QUEUE_SIZE, KEY_BATCH_SIZE) &&
           check_order(load, telemetry, KEY_BATCH_INTERVAL, KEY_IDLE_FLUSH, KEY_IDLE_FLUSH);
}

bool telemetry_enables(const struct telemetry *telemetry, const struct sink_type *sink)
{
    const struct key_value *value = &telemetry->values[telemetry_first_key(sink)];
    return value->number || value->text;
}

bool telemetry_has_destination(const struct telemetry *telemetry)
{
    const struct sink_type *const *sink = sink_types;
    while (*sink && !telemetry_enables(telemetry, *sink))
        sink++;
    return *sink;
}

const char *telemetry_changes(struct load *load, const struct telemetry *a,
                              const struct telemetry *b)
{
    struct buf names = {0};
    for (size_t key = N_SHARED_KEYS; key != NO_KEY; key = next_listed(key)) {
        if (a->values[key].number != b->values[key].number ||
            !str_equal(str_from(a->values[key].text), str_from(b->values[key].text)))
            buf_printf(&names, "%s%s", names.len ? ", " : "", name_of(key));
    }
    return load_take(load, &names).data;
}
