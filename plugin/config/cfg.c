#include "plugin/config/cfg.h"

#include <libconfig.h>
#include <locale.h>

#include "plugin/config/cfg_screen.h"

static bool copy_text(struct arena *arena, const char *text, struct str *copy)
{
    *copy = str_from(text);
    copy->data = arena_copy(arena, *copy);
    return copy->data;
}

static struct toml_value *append(struct arena *arena, struct toml_value *container,
                                 const char *name, const config_setting_t *setting)
{
    struct str key;
    if (!copy_text(arena, name, &key))
        return NULL;
    return toml_append(arena, container, key, config_setting_source_line(setting));
}

static bool convert(struct arena *arena, const config_setting_t *setting, struct toml_value *value)
{
    if (!value)
        return false;
    switch (config_setting_type(setting)) {
    case CONFIG_TYPE_STRING:
        value->type = TOML_STRING;
        return copy_text(arena, config_setting_get_string(setting), &value->text);
    case CONFIG_TYPE_BOOL:
        value->type = TOML_BOOLEAN;
        value->boolean = config_setting_get_bool(setting);
        return true;
    case CONFIG_TYPE_INT64:
        value->type = TOML_INTEGER;
        value->integer = config_setting_get_int64(setting);
        return true;
    case CONFIG_TYPE_INT: /* the screen took it for a float, so it may have wrapped */
    case CONFIG_TYPE_FLOAT:
        value->type = TOML_FLOAT;
        return true;
    default:
        value->type = config_setting_is_group(setting) ? TOML_TABLE : TOML_ARRAY;
    }
    const config_setting_t *member;
    for (unsigned i = 0; (member = config_setting_get_elem(setting, i)); i++) {
        if (!convert(arena, member, append(arena, value, config_setting_name(member), member)))
            return false;
    }
    return true;
}

/* Harnesses are a list because their names need not be libconfig names. */
static bool convert_harnesses(struct arena *arena, const config_setting_t *list,
                              struct toml_value *table, struct toml_error *error)
{
    const config_setting_t *group;
    for (unsigned i = 0; table && (group = config_setting_get_elem(list, i)); i++) {
        const char *name = config_setting_name(group);
        if (!config_setting_lookup_string(group, "name", &name) && !name) {
            error->problem = "each harness must be a group with a name: { name = \"worker\"; }";
            error->line = config_setting_source_line(group);
            return false;
        }
        if (!convert(arena, group, append(arena, table, name, group)))
            return false;
    }
    return table;
}

static const struct toml_value *convert_root(struct arena *arena, const config_t *config,
                                             struct toml_error *error)
{
    struct toml_value *root = arena_alloc(arena, sizeof *root);
    if (!root)
        return NULL;
    root->type = TOML_TABLE;

    const config_setting_t *member;
    for (unsigned i = 0; (member = config_setting_get_elem(config_root_setting(config), i)); i++) {
        const char *name = config_setting_name(member);
        bool is_harnesses = config_setting_is_aggregate(member) &&
                            (strcmp(name, "harnesses") == 0 || strcmp(name, "harness") == 0);
        struct toml_value *value = append(arena, root, is_harnesses ? "harness" : name, member);
        if (!(is_harnesses ? convert_harnesses(arena, member, value, error)
                           : convert(arena, member, value)))
            return NULL;
    }
    return root;
}

static const struct toml_value *parse_screened(struct arena *arena, const char *text,
                                               struct toml_error *error)
{
    const struct toml_value *root = NULL;
    config_t config;
    config_init(&config);
    /* libconfig leaves the thread in the global locale, whichever one the host had given it. */
    locale_t locale = uselocale((locale_t)0);
    bool parsed = config_read_string(&config, text);
    uselocale(locale);
    if (parsed) {
        root = convert_root(arena, &config, error);
    } else {
        error->problem = arena_copy(arena, str_from(config_error_text(&config)));
        error->line = (unsigned)config_error_line(&config);
    }
    config_destroy(&config);
    return root;
}

const struct toml_value *cfg_parse(struct arena *arena, struct str text, struct toml_error *error)
{
    struct buf screened = {0};
    const struct toml_value *root = NULL;
    if (cfg_screen(text, &screened, error) && buf_cstr(&screened))
        root = parse_screened(arena, screened.data, error);
    buf_free(&screened);
    return root;
}
