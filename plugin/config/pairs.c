#include "plugin/config/pairs.h"

#include <stdlib.h>

#include "plugin/config/secrets.h"
#include "plugin/config/text.h"

enum {
    MAX_ENTRIES = 256
};

/* A message gives an entry's number and never its text, any part of which may be a credential. */
struct cursor {
    struct variable variable; /* its value is what is left */
    size_t number;
    struct str name;
    struct str raw_value;
};

/* A token pasted without a name would pass for a name, by its padding. */
static bool is_lone_base64(struct str entry, struct str name, struct str value)
{
    return str_equal(value, STR("=")) ||
           (!value.len && entry.len >= 16 && entry.len % 4 == 0 && !str_contains(name, STR("-")) &&
            !str_contains(name, STR(".")));
}

static bool next_entry(struct load *load, struct cursor *cursor)
{
    while (cursor->variable.value.len) {
        if (++cursor->number > MAX_ENTRIES)
            return load_fail(load, cursor->variable.at, "%s has more than %d entries",
                             cursor->variable.name, MAX_ENTRIES);
        struct str entry = text_trim(str_split(&cursor->variable.value, ','));
        struct str value = entry;
        cursor->name = text_trim(str_split(&value, '='));
        cursor->raw_value = text_trim(value);
        if (cursor->name.len && str_contains(entry, STR("=")) &&
            !is_lone_base64(entry, cursor->name, value))
            return true;
        if (entry.len)
            load_warn(load, cursor->variable.at,
                      "%s: entry %zu is not name=value and is skipped; write a comma in a value "
                      "as %%2C",
                      cursor->variable.name, cursor->number);
    }
    return false;
}

static void put(struct load *load, struct table *table, struct str name, struct pair contents)
{
    struct pair *pair = load_entry(load, table, name, sizeof *pair);
    if (pair) {
        contents.entry = pair->entry;
        *pair = contents;
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct pair *)a)->entry.key.data,
                  ((const struct pair *)b)->entry.key.data);
}

/* Empties the table. */
static struct pairs sort(struct load *load, struct table *table)
{
    struct pair *sorted = load_alloc(load, table->n_entries * sizeof *sorted);
    size_t n = 0;
    if (sorted) {
        TABLE_FOR_EACH (pair, pair, table)
            sorted[n++] = *pair;
        qsort(sorted, n, sizeof *sorted, compare_names);
    }
    table_free(table);
    return (struct pairs){sorted, n};
}

static bool is_token_byte(char c)
{
    return ascii_is_alnum(c) || (c && strchr("!#$%&'*+-.^_`|~", c));
}

static bool describes_the_body(struct str name)
{
    static const char *const names[] = {"content-type", "content-length", "content-encoding",
                                        "transfer-encoding", "expect"};
    for (size_t i = 0; i < ARRAY_LEN(names); i++) {
        if (str_equal(name, str_from(names[i])))
            return true;
    }
    return false;
}

static bool read_header(struct load *load, const struct cursor *cursor, struct table *secrets,
                        struct table *headers)
{
    const struct variable *variable = &cursor->variable;
    if (str_span(cursor->name, is_token_byte) < cursor->name.len)
        return load_fail(load, variable->at,
                         "%s: entry %zu does not start with a header name; write "
                         "name=value,name=value",
                         variable->name, cursor->number);
    struct str value = url_decode(load, cursor->raw_value);
    if (text_has_control(value))
        return load_fail(load, variable->at,
                         "%s: the value of entry %zu holds a line break or another control "
                         "character; remove it",
                         variable->name, cursor->number);

    struct str name = load_lower(load, cursor->name);
    if (describes_the_body(name)) {
        load_warn(load, variable->at, "%s: %s is ignored, since the exporter sets it",
                  variable->name, name.data);
    } else {
        secrets_add_header(load, secrets, (struct name_value){name, cursor->raw_value}, value);
        /* The redactor knows credentials by their case. */
        const char *shown_name = load_lower(load, str_from(load_show(load, cursor->name))).data;
        put(load, headers, name,
            (struct pair){.value = value, .shown_name = shown_name, .source = variable->source});
    }
    return true;
}

bool pairs_read_headers(struct load *load, const struct variable *variables, size_t n_variables,
                        struct table *secrets, struct pairs *headers)
{
    struct table table = {0};
    for (size_t i = 0; i < n_variables; i++) {
        struct cursor cursor = {.variable = variables[i]};
        while (!load->problem && next_entry(load, &cursor))
            read_header(load, &cursor, secrets, &table);
    }
    *headers = sort(load, &table);
    return !load->problem;
}

struct pairs pairs_read_resource(struct load *load, struct variable variable,
                                 const struct name_value *reserved, size_t n_reserved)
{
    struct table table = {0};
    for (struct cursor cursor = {.variable = variable}; next_entry(load, &cursor);) {
        struct str name = url_decode(load, cursor.name);
        size_t i = 0;
        while (i < n_reserved && !str_equal(name, reserved[i].name))
            i++;
        if (i < n_reserved)
            load_warn(load, variable.at, "%s: %s is ignored, since the exporter sets it",
                      variable.name, name.data);
        else
            put(load, &table, name,
                (struct pair){.value = url_decode(load, cursor.raw_value),
                              .shown_name = load_show(load, name),
                              .source = variable.source});
    }
    return sort(load, &table);
}

const struct name_value *pairs_flatten(struct load *load, const struct name_value *first,
                                       size_t n_first, struct pairs pairs)
{
    struct name_value *all = load_alloc(load, (n_first + pairs.n) * sizeof *all);
    for (size_t i = 0; all && i < n_first; i++)
        all[i] = first[i];
    for (size_t i = 0; all && i < pairs.n; i++)
        all[n_first + i] = (struct name_value){pairs.sorted[i].entry.key, pairs.sorted[i].value};
    return all;
}
