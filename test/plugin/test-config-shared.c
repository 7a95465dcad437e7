/* Third-party files: the TOML project's test suite, and the daemon's own configurations. */
#include <glob.h>
#include <json.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "config-rig.h"
#include "toml/toml.h"

static const char *shared;

/* With an upper-case T and Z, seconds, and no zeros at the end of a fraction. */
static const char *normal_datetime(const char *given)
{
    char *text = textf("%s", given);
    for (char *at = text; *at; at++)
        *at = *at == ' ' || *at == 't' ? 'T' : *at == 'z' ? 'Z' : *at;
    const char *colon = strchr(text, ':');
    if (!colon)
        return text;
    char *rest = text + (colon - text) + 3;
    int n_head = (int)(rest - text);
    double seconds = *rest == ':' ? strtod(rest + 1, &rest) : 0;
    return textf("%.*s:%.9f%s", n_head, text, seconds, rest);
}

static const char *datetime_tag(const char *text)
{
    const char *colon = strchr(text, ':');
    return !colon                   ? "date-local"
           : colon == text + 2      ? "time-local"
           : strpbrk(colon, "Zz+-") ? "datetime"
                                    : "datetime-local";
}

static bool same_float(struct str ours, const char *theirs)
{
    const char *digits = "";
    while (ours.len) {
        struct str part = str_split(&ours, '_');
        digits = textf("%s%.*s", digits, STR_ARG(part));
    }
    double a = strtod(digits, NULL);
    double b = strtod(theirs, NULL);
    return a == b || (isnan(a) && isnan(b));
}

static bool same_scalar(const struct toml_value *ours, json_object *theirs)
{
    const char *tag = json_object_get_string(json_object_object_get(theirs, "type"));
    json_object *value = json_object_object_get(theirs, "value");
    struct str text = {json_object_get_string(value), (size_t)json_object_get_string_len(value)};
    if (!tag || !text.data)
        return false;
    switch (ours->type) {
    case TOML_STRING:
        return strcmp(tag, "string") == 0 && str_equal(ours->text, text);
    case TOML_INTEGER:
        return strcmp(tag, "integer") == 0 && ours->integer == strtoll(text.data, NULL, 10);
    case TOML_BOOLEAN:
        return strcmp(tag, "bool") == 0 && strcmp(text.data, ours->boolean ? "true" : "false") == 0;
    case TOML_FLOAT:
        return strcmp(tag, "float") == 0 && same_float(ours->text, text.data);
    default:
        return strcmp(tag, datetime_tag(ours->text.data)) == 0 &&
               strcmp(normal_datetime(ours->text.data), normal_datetime(text.data)) == 0;
    }
}

/* json-c ends a key at NUL, so the expected keys have U+FFFF in its place. */
static const char *json_key(struct str key)
{
    const char *nul = memchr(key.data, '\0', key.len);
    return nul ? textf("%s\uffff%s", key.data,
                       json_key(str_skip(key, (size_t)(nul - key.data) + 1)))
               : key.data;
}

static json_object *read_expected(const char *path)
{
    char *text = textf("%s", scratch_read(path));
    for (char *at = text; (at = strstr(at, "\\u0000")); at++) {
        const char *end = strchr(at, '"');
        if (at[-1] != '\\' && end && end[1] == ':')
            memset(at + 2, 'f', 4);
    }
    json_tokener *tokener = json_tokener_new_ex(4 * TOML_MAX_DEPTH);
    json_object *expected = json_tokener_parse_ex(tokener, text, -1);
    json_tokener_free(tokener);
    return expected;
}

static bool same(const struct toml_value *ours, json_object *theirs)
{
    bool is_array = ours->type == TOML_ARRAY;
    if (!json_object_is_type(theirs, is_array ? json_type_array : json_type_object))
        return false;
    if (!is_array && ours->type != TOML_TABLE)
        return same_scalar(ours, theirs);
    size_t n = 0;
    TOML_FOR_EACH (member, ours) {
        if (!same(member, is_array ? json_object_array_get_idx(theirs, n)
                                   : json_object_object_get(theirs, json_key(member->key))))
            return false;
        n++;
    }
    return n == (is_array ? json_object_array_length(theirs)
                          : (size_t)json_object_object_length(theirs));
}

static bool passes(struct str stem, bool is_valid)
{
    const char *path = textf("%s/toml-test/tests/%.*s", shared, STR_ARG(stem));
    struct buf text = {0};
    MUST(file_read(textf("%s.toml", path), SIZE_MAX, &text) == 0);
    struct arena arena = {0};
    struct toml_error error;
    const struct toml_value *root = toml_parse(&arena, buf_str(&text), &error);
    json_object *expected = is_valid ? read_expected(textf("%s.json", path)) : NULL;
    bool ok = is_valid ? root && same(root, expected) : !root && error.problem && error.line;
    json_object_put(expected);
    arena_free(&arena);
    buf_free(&text);
    return ok;
}

START_TEST(every_toml_1_1_case_passes)
{
    int n_cases[2] = {0};
    const char *failures = "";
    struct str list = str_from(scratch_read(textf("%s/toml-test/tests/files-toml-1.1.0", shared)));
    while (list.len) {
        struct str name = str_split(&list, '\n');
        bool is_valid = str_starts_with(name, STR("valid/"));
        if (!str_ends_with(name, STR(".toml")))
            continue;
        n_cases[is_valid]++;
        if (!passes(str_head(name, name.len - strlen(".toml")), is_valid))
            failures = textf("%s %.*s", failures, STR_ARG(name));
    }
    printf("%d valid and %d invalid cases\n", n_cases[true], n_cases[false]);
    fflush(stdout);
    ck_assert(n_cases[true] && n_cases[false]);
    ck_assert_msg(!*failures, "%.2000s", failures);
}
END_TEST

/* Loading starts nothing, so the hosts and paths in these files are not touched. */
START_TEST(the_daemons_own_files_load)
{
    RIG_ENV(textf("HOME=%s", rig_dir()));
    rig_write("otel.env", "");
    glob_t files;
    MUST(glob(textf("%s/reference/configs/*.toml", shared), 0, NULL, &files) == 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        rig.args.config_path = ht_text(files.gl_pathv[i]);
        ck_assert_msg(rig_load() == HT_OK || rig_said("cannot read /etc/harness/otel.env"), "%s",
                      rig.error);
        ck_assert(!rig_said("warn:"));
    }
    globfree(&files);

    rig.args.config_path = ht_text(textf("%s/reference/configs/dropin/harness.toml", shared));
    rig_accept(NULL);
    ck_assert(rig_exports("in") && !rig_exports("out"));
}
END_TEST

int main(int argc, char **argv)
{
    shared = argc == 2 ? argv[1] : "";
    if (access(textf("%s/toml-test", shared), R_OK) != 0) {
        puts("skipped: the shared data is not there");
        return 77;
    }
    return RUN_TESTS("config-shared", every_toml_1_1_case_passes, the_daemons_own_files_load);
}
