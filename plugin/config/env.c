#include "plugin/config/env.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/utf8.h"

#include "plugin/config/text.h"
#include "sinks/sink.h"

enum {
    MAX_FILE_SIZE = 1 << 20
};

struct assignment {
    struct table_entry entry;
    struct str value;
    struct position at;
};

static bool take_prefix(struct str *text, struct str prefix)
{
    bool found = str_starts_with(*text, prefix);
    if (found)
        *text = str_skip(*text, prefix.len);
    return found;
}

/* What becomes of a variable that no signal asks for. */
static enum use default_use(struct str name, enum source source)
{
    if (!take_prefix(&name, STR(OTLP_PREFIX)))
        return str_is_one_of(name, "OTEL_RESOURCE_ATTRIBUTES OTEL_SDK_DISABLED") ? USE_NOT_NEEDED
                                                                                 : USE_UNKNOWN;
    for (const struct sink_type *const *sink = sink_types; *sink; sink++) {
        if ((*sink)->otlp_infix && take_prefix(&name, str_from((*sink)->otlp_infix)))
            break;
    }
    if (str_is_one_of(name, "CERTIFICATE CLIENT_CERTIFICATE CLIENT_KEY"))
        return source == SOURCE_ENV ? USE_NOT_NEEDED : USE_NOT_FROM_FILE;
    return str_is_one_of(name, "ENDPOINT HEADERS COMPRESSION TIMEOUT PROTOCOL") ? USE_NOT_NEEDED
                                                                                : USE_UNKNOWN;
}

static bool is_name_character(char c)
{
    return (c >= 'A' && c <= 'Z') || ascii_is_digit(c) || c == '_';
}

/* Anything but a plain name may be a mistyped line, with a credential in it. */
static void note_if_otel(struct load *load, struct env *env, struct name_value pair,
                         enum source source)
{
    if (str_starts_with(pair.name, STR("OTEL_")) && pair.value.len &&
        str_span(pair.name, is_name_character) == pair.name.len)
        uses_note(load, &env->uses, pair.name, source, default_use(pair.name, source));
}

void env_note_host(struct load *load, struct env *env)
{
    for (size_t i = 0; i < env->n_host; i++) {
        struct str value = {env->host[i].data, env->host[i].len};
        struct str name = str_split(&value, '=');
        note_if_otel(load, env, (struct name_value){name, text_trim(value)}, SOURCE_ENV);
    }
}

void env_note(struct load *load, struct env *env, struct variable variable, enum use use)
{
    if (variable.name)
        uses_note(load, &env->uses, str_from(variable.name), variable.source, use);
}

static bool is_quoted(struct str value)
{
    return value.len >= 2 && (value.data[0] == '"' || value.data[0] == '\'') &&
           value.data[value.len - 1] == value.data[0];
}

/* The daemon's parser decides what a line means. Where that is unlikely to be what was meant, a
 * warning gives the line, and never its text. */
static void read_line(struct load *load, struct env *env, struct str line, struct position at)
{
    if (!line.len || line.data[0] == '#')
        return;
    take_prefix(&line, STR("export "));
    struct str value = line;
    struct str before = str_split(&value, '=');
    struct str name = text_trim(before);
    if (before.len == line.len || default_use(name, SOURCE_ENV_FILE) != USE_NOT_NEEDED) {
        note_if_otel(load, env, (struct name_value){name, value}, SOURCE_ENV_FILE);
        if (text_mentions(name, STR("OTEL_")))
            load_warn(load, at,
                      "line ignored: env_file takes NAME=value, with NAME in upper case, for the "
                      "OTLP endpoint, headers, compression and timeout, OTEL_RESOURCE_ATTRIBUTES "
                      "and OTEL_SDK_DISABLED; certificates come from the host's environment");
        return;
    }

    value = text_trim(value);
    if (is_quoted(value))
        value = text_trim((struct str){value.data + 1, value.len - 2});
    else if (str_contains(value, STR(" #")) || str_contains(value, STR("\t#")))
        load_warn(load, at,
                  "%.*s: the text from # on is part of the value; give a comment its "
                  "own line",
                  STR_ARG(name));
    note_if_otel(load, env, (struct name_value){name, value}, SOURCE_ENV_FILE);
    struct assignment *assignment = load_entry(load, &env->file, name, sizeof *assignment);
    if (assignment) {
        assignment->value = load_copy(load, value);
        assignment->at = at;
    }
}

static bool read_lines(struct load *load, struct env *env, struct str text, const char *path)
{
    for (struct position at = {path, 1}; text.len; at.line++) {
        struct str line = text_trim(str_split(&text, '\n'));
        if (str_contains(line, STR("\0")))
            return load_fail(load, at, "holds NUL; save the file as UTF-8");
        if (str_contains(line, STR("\r")))
            return load_fail(load, at, "a carriage return alone; lines end in LF or CR LF");
        read_line(load, env, line, at);
    }
    return true;
}

bool env_read_file(struct load *load, struct env *env, const char *path, struct position key)
{
    struct buf text = {0};
    int error = file_read(path, MAX_FILE_SIZE, &text);
    if (error)
        load_fail(load, key, "[telemetry] \"env_file\": cannot read %s: %s",
                  load_show(load, str_from(path)),
                  error == EFBIG ? "larger than 1 MiB" : load_strerror(load, error));
    bool ok = !error && read_lines(load, env, utf8_skip_bom(buf_str(&text)), path);
    buf_free(&text);

    struct stat status;
    if (ok && stat(path, &status) == 0 && status.st_mode & 077)
        load_warn(load, (struct position){path, 0},
                  "env_file is group- or world-readable (mode %04o); run chmod 600 on it",
                  status.st_mode & 07777);
    return ok;
}

void env_free(struct env *env)
{
    table_free(&env->file);
    table_free(&env->uses);
}

struct variable env_from_host(const struct env *env, const char *name)
{
    for (size_t i = 0; i < env->n_host; i++) {
        struct str text = {env->host[i].data, env->host[i].len};
        if (take_prefix(&text, str_from(name)) && take_prefix(&text, STR("="))) {
            text = text_trim(text);
            return text.len ? (struct variable){name, text, SOURCE_ENV, NOWHERE}
                            : (struct variable){0};
        }
    }
    return (struct variable){0};
}

static struct variable env_from_file(const struct env *env, const char *name)
{
    const struct assignment *found = table_find(&env->file, str_from(name));
    if (!found || !found->value.len)
        return (struct variable){0};
    return (struct variable){name, found->value, SOURCE_ENV_FILE, found->at};
}

struct variable env_get(struct load *load, struct env *env, const char *name)
{
    struct variable from_host = env_from_host(env, name), from_file = env_from_file(env, name);
    env_note(load, env, from_file, USE_OVERRIDDEN);
    return from_host.name ? from_host : from_file;
}

struct variable env_take(struct load *load, struct env *env, const char *name)
{
    struct variable variable = env_get(load, env, name);
    env_note(load, env, variable, USE_TAKEN);
    return variable;
}

struct candidates env_candidates(struct load *load, struct env *env, const char *infix,
                                 const char *setting)
{
    const char *own = env_otlp_name(load, infix, setting);
    const char *generic = env_otlp_name(load, "", setting);
    const struct variable all[] = {
        env_from_host(env, own),
        env_from_file(env, own),
        env_from_host(env, generic),
        env_from_file(env, generic),
    };
    struct candidates set = {0};
    for (size_t i = 0, n = 0; i < ARRAY_LEN(all); i++) {
        env_note(load, env, all[i], USE_OVERRIDDEN);
        if (all[i].name)
            set.variables[n++] = all[i];
    }
    return set;
}

bool env_host_has_prefix(const struct env *env, struct str prefix)
{
    for (size_t i = 0; i < env->n_host; i++) {
        struct str text = {env->host[i].data, env->host[i].len};
        if (str_starts_with(str_split(&text, '='), prefix) && text_trim(text).len)
            return true;
    }
    return false;
}
