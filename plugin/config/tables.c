#include "plugin/config/tables.h"

#include "plugin/config/harness.h"
#include "plugin/config/text.h"

/* The tables that the plugin reads or restricts, and the daemon's others that could pass for a
 * harness by their keys. */
static const struct reserved_table {
    const char *name;
    bool is_global_only;
} reserved_tables[] = {
    {"telemetry", true},   {"server", true},      {"profile", true},    {"harness", false},
    {"channel", false},    {"webhook", false},    {"daemon", false},    {"budget", false},
    {"ledger", false},     {"mergetrain", false}, {"model_api", false}, {"notify", false},
    {"skill_repo", false}, {"skills", false},     {"stable", false},
};

static const struct reserved_table *find_reserved(struct str name)
{
    for (size_t i = 0; i < ARRAY_LEN(reserved_tables); i++) {
        if (str_equal(name, str_from(reserved_tables[i].name)))
            return &reserved_tables[i];
    }
    return NULL;
}

static bool refuse(struct load *load, const struct document *document,
                   const struct toml_value *value, const char *problem)
{
    return load_fail(load, document_at(document, value),
                     value->type == TOML_TABLE ? "[%s]: %s" : "\"%s\": %s",
                     load_show(load, value->key), problem);
}

static bool read_harnesses(struct load *load, const struct document *document,
                           const struct toml_value *table, struct consent *consent)
{
    TOML_FOR_EACH (member, table) {
        if (!harness_read(load, document, member, consent))
            return false;
    }
    return true;
}

/* Whoever reads the drop-ins takes harness_d itself. */
static bool check_server(struct load *load, const struct document *document,
                         const struct toml_value *table)
{
    TOML_FOR_EACH (member, table) {
        if (str_equal_fold(member->key, STR("harness_d")))
            continue;
        if (text_is_near(member->key, STR("harness_d"), 2))
            return document_refuse(load, document, "server", member,
                                   "unknown key; did you mean \"harness_d\"?");
        if (!harness_check_strays(load, document, member))
            return false;
    }
    return true;
}

static bool read_reserved(struct load *load, const struct document *document,
                          const struct toml_value *table, struct telemetry *telemetry,
                          struct consent *consent)
{
    if (str_equal(table->key, STR("harness")))
        return read_harnesses(load, document, table, consent);
    if (str_equal(table->key, STR("telemetry")))
        return telemetry_read(load, document, table, telemetry);
    if (str_equal(table->key, STR("server")))
        return check_server(load, document, table);

    const struct toml_value *removed = document_find_any(table, STR("otel_endpoint"));
    if (removed && str_equal(table->key, STR("daemon")))
        return document_refuse(load, document, "daemon", removed,
                               "was removed and never had an effect; delete it. To export, set "
                               "traces = true in [telemetry], with endpoint there or "
                               "OTEL_EXPORTER_OTLP_ENDPOINT");
    return harness_check_strays(load, document, table);
}

static bool read_bare(struct load *load, const struct document *document,
                      const struct toml_value *table, struct consent *consent)
{
    if (text_is_near(table->key, STR("telemetry"), 2) && table->members.first &&
        telemetry_key(table->members.first->key) != NO_KEY &&
        !document_find_any(table, STR("harness")))
        return refuse(load, document, table, "unknown table; did you mean [telemetry]?");
    if (!harness_recognise(table))
        return harness_check_strays(load, document, table);
    if (document->kind == DOCUMENT_DROP_IN)
        return refuse(load, document, table, "a drop-in takes no bare table; write [harness.NAME]");
    return harness_read(load, document, table, consent);
}

static bool read_member(struct load *load, const struct document *document,
                        const struct toml_value *member, struct telemetry *telemetry,
                        struct consent *consent)
{
    const struct reserved_table *reserved = find_reserved(member->key);
    if (reserved && reserved->is_global_only && document->kind != DOCUMENT_GLOBAL)
        return refuse(load, document, member,
                      document->kind == DOCUMENT_PROJECT
                          ? "not allowed in a project file; move it to the daemon's global config"
                          : "not allowed in a drop-in; move it to the daemon's global config");

    if (member->type != TOML_TABLE) {
        if (str_equal(member->key, STR("telemetry")) || str_equal(member->key, STR("harness")))
            return refuse(load, document, member,
                          "must be a table, as in [telemetry] and [harness.NAME]");
        if (telemetry_key(member->key) != NO_KEY)
            return refuse(load, document, member, "has no effect here; put it under [telemetry]");
        return harness_check_strays(load, document, member);
    }
    if (reserved || (document->kind == DOCUMENT_PROJECT && str_equal(member->key, STR("project"))))
        return read_reserved(load, document, member, telemetry, consent);
    return read_bare(load, document, member, consent);
}

bool tables_read(struct load *load, const struct document *document, struct telemetry *telemetry,
                 struct consent *consent)
{
    TOML_FOR_EACH (member, document->root) {
        if (!read_member(load, document, member, telemetry, consent))
            return false;
    }
    return true;
}
