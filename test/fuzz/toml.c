/* Any bytes give a sound tree, or an error on a line that the text has. */
#include <stdlib.h>

#include "base/utf8.h"
#include "toml/toml.h"

static bool is_sound(const struct toml_value *value, size_t n_lines, int depth)
{
    if (value->line < 1 || value->line > n_lines || depth > TOML_MAX_DEPTH ||
        utf8_valid_len(value->key) != value->key.len)
        return false;
    if (value->type == TOML_STRING)
        return utf8_valid_len(value->text) == value->text.len && !value->text.data[value->text.len];
    if (value->type == TOML_TABLE || value->type == TOML_ARRAY) {
        TOML_FOR_EACH (member, value) {
            if (!is_sound(member, n_lines, depth + 1))
                return false;
        }
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t n_lines = 1;
    for (size_t i = 0; i < size; i++)
        n_lines += data[i] == '\n';

    struct arena arena = {0};
    struct toml_error error;
    const struct toml_value *root =
        toml_parse(&arena, (struct str){(const char *)data, size}, &error);
    if (root ? !is_sound(root, n_lines, 0)
             : !error.problem || error.line < 1 || error.line > n_lines)
        abort();
    arena_free(&arena);
    return 0;
}
