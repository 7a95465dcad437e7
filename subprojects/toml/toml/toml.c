/* The structure of a document: keys, tables and arrays, and which of them may be extended. */
#include "base/utf8.h"

#include "reader.h"

/* How a table or an array came to be decides what may add to it later. */
enum origin {
    FROM_VALUE,      /* after "=": nothing */
    FROM_HEADER,     /* [a] or [[a]]: its own section, and deeper headers */
    FROM_DOTTED_KEY, /* the a of a.b = 1: more dotted keys, and deeper headers */
    FROM_PATH,       /* the a of [a.b]: anything, and it may still get a header of its own */
};

/* One index serves all tables, so a member's key there is its table's address and its name. */
struct member {
    struct table_entry entry;
    struct toml_value *value;
};

static const char defined_twice[] = "already defined; keep one definition";

struct toml_value *toml_append(struct arena *arena, struct toml_value *container, struct str key,
                               unsigned line)
{
    struct toml_value *value = arena_alloc(arena, sizeof *value);
    if (!value)
        return NULL;
    *value = (struct toml_value){
        .key = key, .line = line, .type = TOML_TABLE, .depth = container->depth + 1};
    *(container->members.last ? &container->members.last->next : &container->members.first) = value;
    container->members.last = value;
    return value;
}

static bool append(struct reader *reader, struct toml_value *container, struct str key,
                   struct toml_value **value)
{
    if (container->depth == TOML_MAX_DEPTH)
        return reader_fail(reader, "nested more than 128 deep");
    *value = toml_append(reader->arena, container, key, reader->line);
    return *value || reader_out_of_memory(reader);
}

static bool fail_at_key(struct reader *reader, struct str key, const char *problem)
{
    reader->error->key = key;
    return reader_fail(reader, problem);
}

/* Where a key leads. A value that is new is an empty table. */
struct place {
    struct toml_value *value;
    bool is_new;
};

static bool find_or_add(struct reader *reader, struct toml_value *table, struct str name,
                        struct place *place)
{
    uintptr_t address = (uintptr_t)table;
    buf_clear(&reader->scratch);
    buf_put(&reader->scratch, (struct str){(const char *)&address, sizeof address});
    buf_put(&reader->scratch, name);
    if (reader->scratch.failed)
        return reader_out_of_memory(reader);

    struct member *member = table_find(&reader->index, buf_str(&reader->scratch));
    place->is_new = !member;
    if (!member) {
        member = arena_alloc(reader->arena, sizeof *member);
        if (!member || !reader_keep(reader, buf_str(&reader->scratch), &member->entry.key) ||
            !table_add(&reader->index, &member->entry))
            return reader_out_of_memory(reader);
        if (!append(reader, table, str_skip(member->entry.key, sizeof address), &member->value))
            return false;
    }
    place->value = member->value;
    return true;
}

static bool is_quote(char c)
{
    return c == '"' || c == '\'';
}

static bool is_bare_key_byte(char c)
{
    return ascii_is_alnum(c) || c == '_' || c == '-';
}

static bool read_name(struct reader *reader, struct str *name)
{
    if (is_quote(reader_peek(reader)))
        return toml_read_string(reader, true, name);
    *name = reader_take(reader, str_span(reader->rest, is_bare_key_byte));
    return name->len ||
           reader_unexpected(reader, "expected a key: letters, digits, - and _, or text in quotes");
}

/* The table that a key goes on in after a dot, or NULL if it may not. */
static struct toml_value *enter(struct place place, bool in_header)
{
    struct toml_value *value = place.value;
    if (place.is_new || value->origin == FROM_PATH)
        value->origin = in_header ? FROM_PATH : FROM_DOTTED_KEY;
    if (in_header ? value->origin == FROM_VALUE : value->origin != FROM_DOTTED_KEY)
        return NULL;
    return value->type == TOML_ARRAY ? value->members.last : value;
}

static bool read_key(struct reader *reader, struct toml_value *table, bool in_header,
                     struct place *place)
{
    for (;;) {
        struct str name;
        reader_skip_blanks(reader);
        if (!read_name(reader, &name) || !find_or_add(reader, table, name, place))
            return false;
        reader_skip_blanks(reader);
        if (!reader_accept(reader, STR(".")))
            return true;
        table = enter(*place, in_header);
        if (!table)
            return fail_at_key(reader, place->value->key, defined_twice);
    }
}

static bool is_comment_byte(char c)
{
    return !ascii_is_control(c) || c == '\t';
}

static void skip_comment(struct reader *reader)
{
    reader_skip_blanks(reader);
    if (reader_peek(reader) == '#')
        reader_take(reader, str_span(reader->rest, is_comment_byte));
}

static void skip_empty_lines(struct reader *reader)
{
    do
        skip_comment(reader);
    while (reader_accept_newline(reader));
}

static bool read_value(struct reader *reader, struct toml_value *value);

static bool read_assignment(struct reader *reader, struct toml_value *table)
{
    struct place place;
    if (!read_key(reader, table, false, &place))
        return false;
    if (!reader_accept(reader, STR("=")))
        return reader_unexpected(reader, "expected = after the key");
    if (!place.is_new)
        return fail_at_key(reader, place.value->key, defined_twice);

    /* Stray base64 reads as a key with no value, and is not one to repeat. */
    reader_skip_blanks(reader);
    bool has_value = reader_peek(reader) != '=' && !ascii_is_control(reader_peek(reader));
    struct str outer_key = reader->error->key;
    reader->error->key = has_value ? place.value->key : outer_key;
    if (!read_value(reader, place.value))
        return false;
    reader->error->key = outer_key;
    return true;
}

static bool read_element(struct reader *reader, struct toml_value *array)
{
    struct toml_value *element;
    return append(reader, array, STR(""), &element) && read_value(reader, element);
}

/* What follows the opening bracket of an array or an inline table. */
static bool read_members(struct reader *reader, struct toml_value *container)
{
    bool is_array = container->type == TOML_ARRAY;
    for (bool separated = true;; separated = reader_accept(reader, STR(","))) {
        skip_empty_lines(reader);
        if (reader_accept(reader, is_array ? STR("]") : STR("}")))
            return true;
        if (!reader->rest.len) {
            reader->line = container->line;
            return reader_fail(reader, is_array ? "no closing ]" : "no closing }");
        }
        if (!separated)
            return reader_unexpected(reader, is_array ? "expected , or ]" : "expected , or }");
        if (!(is_array ? read_element(reader, container) : read_assignment(reader, container)))
            return false;
        skip_empty_lines(reader);
    }
}

static bool read_value(struct reader *reader, struct toml_value *value)
{
    if (is_quote(reader_peek(reader))) {
        value->type = TOML_STRING;
        return toml_read_string(reader, false, &value->text);
    }
    if (reader_accept(reader, STR("[")))
        value->type = TOML_ARRAY;
    else if (!reader_accept(reader, STR("{")))
        return toml_read_scalar(reader, value);
    return read_members(reader, value);
}

static bool open_table(struct reader *reader, struct place place, struct toml_value **section)
{
    if (!place.is_new && place.value->origin != FROM_PATH)
        return fail_at_key(reader, place.value->key, defined_twice);
    place.value->line = reader->line;
    *section = place.value;
    return true;
}

static bool open_array_element(struct reader *reader, struct place place,
                               struct toml_value **section)
{
    if (!place.is_new && (place.value->type != TOML_ARRAY || place.value->origin != FROM_HEADER))
        return fail_at_key(reader, place.value->key, defined_twice);
    place.value->type = TOML_ARRAY;
    return append(reader, place.value, STR(""), section);
}

/* What follows the first bracket of [table] or [[array]]. */
static bool read_header(struct reader *reader, struct toml_value *root, struct toml_value **section)
{
    bool is_array = reader_accept(reader, STR("["));
    struct place place;
    if (!read_key(reader, root, true, &place))
        return false;
    if (!reader_accept(reader, is_array ? STR("]]") : STR("]")))
        return reader_unexpected(reader, is_array ? "expected ]] after the table's name"
                                                  : "expected ] after the table's name");
    if (!(is_array ? open_array_element : open_table)(reader, place, section))
        return false;
    place.value->origin = FROM_HEADER;
    return true;
}

static bool read_line_end(struct reader *reader)
{
    skip_comment(reader);
    if (!reader->rest.len || reader_accept_newline(reader))
        return true;
    return reader_unexpected(reader, ascii_is_control(reader_peek(reader))
                                         ? "a control character; lines end in LF or CR LF"
                                         : "expected the end of the line, or a # comment");
}

static bool read_document(struct reader *reader, struct toml_value *root)
{
    for (struct toml_value *section = root; reader->rest.len;) {
        bool ok = true;
        skip_comment(reader);
        if (reader_accept(reader, STR("[")))
            ok = read_header(reader, root, &section);
        else if (!ascii_is_control(reader_peek(reader)))
            ok = read_assignment(reader, section);
        if (!ok || !read_line_end(reader))
            return false;
    }
    return true;
}

static bool check_text(struct reader *reader)
{
    struct str text = reader->rest;
    if (text.len > TOML_MAX_SIZE)
        return reader_fail(reader, "larger than 16 MiB");
    size_t n_valid = utf8_valid_len(text);
    if (n_valid == text.len)
        return true;
    for (size_t i = 0; i < n_valid; i++)
        reader->line += text.data[i] == '\n';
    return reader_fail(reader, "not valid UTF-8; save the file as UTF-8");
}

const struct toml_value *toml_parse(struct arena *arena, struct str text, struct toml_error *error)
{
    *error = (struct toml_error){0};
    struct toml_value *root = arena_alloc(arena, sizeof *root);
    if (!root)
        return NULL;
    *root = (struct toml_value){.line = 1, .type = TOML_TABLE};

    struct reader reader = {.rest = utf8_skip_bom(text), .line = 1, .arena = arena, .error = error};
    bool ok = check_text(&reader) && read_document(&reader, root);
    table_free(&reader.index);
    buf_free(&reader.scratch);
    return ok ? root : NULL;
}
