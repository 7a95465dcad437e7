#include "plugin/config/document.h"

#include <errno.h>

#include "base/file.h"

#include "plugin/config/cfg.h"

bool document_is_cfg(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && str_equal_fold(str_from(extension), STR(".cfg"));
}

static const struct toml_value *parse(struct document *document, struct str text,
                                      struct toml_error *error)
{
    return (document_is_cfg(document->path) ? cfg_parse : toml_parse)(&document->tree, text, error);
}

static struct str lines_before(struct str text, unsigned line)
{
    struct str rest = text;
    for (; line > 1 && rest.len; line--)
        str_split(&rest, '\n');
    return str_head(text, text.len - rest.len);
}

bool document_parse(struct load *load, struct document *document, struct str text)
{
    struct toml_error error;
    document->root = parse(document, text, &error);
    if (document->root)
        return true;
    if (!error.problem)
        return load_out_of_memory(load);

    if (document->kind == DOCUMENT_PROJECT) {
        struct toml_error again;
        document->root = parse(document, lines_before(text, error.line), &again);
        load->out_of_memory |= !document->root && !again.problem;
    }
    struct position at = {document->name, error.line};
    if (error.key.len)
        return load_fail(load, at, "\"%s\": %s", load_show(load, error.key), error.problem);
    return load_fail(load, at, "%s", error.problem);
}

bool document_read(struct load *load, struct document *document)
{
    struct buf text = {0};
    int error = file_read(document->path, TOML_MAX_SIZE, &text);
    if (error)
        load_fail(load, (struct position){document->name, 0}, "cannot be read: %s",
                  error == EFBIG ? "larger than 16 MiB" : load_strerror(load, error));
    bool ok = !error && document_parse(load, document, buf_str(&text));
    buf_free(&text);
    return ok;
}

void document_free(struct document *document)
{
    arena_free(&document->tree);
}

bool document_refuse(struct load *load, const struct document *document, const char *table,
                     const struct toml_value *value, const char *problem)
{
    return load_fail(load, document_at(document, value), "[%s] \"%s\": %s",
                     load_show(load, str_from(table)), load_show(load, value->key), problem);
}

static const char *type_problem(struct load *load, enum toml_type wanted, enum toml_type given)
{
    static const char *const names[] = {
        [TOML_STRING] = "a string",   [TOML_INTEGER] = "an integer", [TOML_FLOAT] = "a float",
        [TOML_BOOLEAN] = "a boolean", [TOML_DATETIME] = "a date",    [TOML_ARRAY] = "an array",
        [TOML_TABLE] = "a table",
    };
    const char *fix = wanted == TOML_BOOLEAN ? "true or false, without quotes"
                      : wanted == TOML_INTEGER
                          ? "digits alone, without quotes"
                          : "it in quotes, and a duration with its unit: \"10s\"";
    return load_printf(load, "must be %s, not %s; write %s", names[wanted], names[given], fix);
}

bool document_find(struct load *load, const struct document *document, const char *label,
                   const struct toml_value *table, const char *key, enum toml_type type,
                   const struct toml_value **found)
{
    struct str wanted = str_from(key);
    *found = NULL;
    TOML_FOR_EACH (member, table) {
        if (!str_equal_fold(member->key, wanted))
            continue;
        if (*found)
            return document_refuse(load, document, label, member,
                                   load_printf(load,
                                               "already set on line %u, since keys match in any "
                                               "letter case; keep one",
                                               (*found)->line));
        if (member->type != type)
            return document_refuse(load, document, label, member,
                                   type_problem(load, type, member->type));
        *found = member;
    }
    return true;
}

const struct toml_value *document_find_any(const struct toml_value *table, struct str key)
{
    TOML_FOR_EACH (member, table) {
        if (str_equal_fold(member->key, key))
            return member;
    }
    return NULL;
}
