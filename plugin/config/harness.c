#include "plugin/config/harness.h"

#include "plugin/config/path.h"
#include "plugin/config/telemetry.h"
#include "plugin/config/text.h"

#define CONSENT_KEY "export_telemetry"

static bool resembles_consent_key(struct str key)
{
    return text_is_near(key, STR(CONSENT_KEY), 3);
}

bool harness_check_strays(struct load *load, const struct document *document,
                          const struct toml_value *value)
{
    static const char advice[] = "has no effect here; put " CONSENT_KEY " directly in the "
                                 "harness's own table, [harness.NAME]";
    if (value->type == TOML_TABLE || value->type == TOML_ARRAY) {
        TOML_FOR_EACH (member, value) {
            if (!harness_check_strays(load, document, member))
                return false;
        }
    } else if (value->type == TOML_BOOLEAN && resembles_consent_key(value->key)) {
        struct position at = document_at(document, value);
        if (!value->boolean)
            return load_fail(load, at, "\"%s\": %s", load_show(load, value->key), advice);
        load_warn(load, at, "\"%s\": %s", load_show(load, value->key), advice);
    } else if (value->type == TOML_STRING && text_is_near(value->key, STR("harness_d"), 0)) {
        return load_fail(
            load, document_at(document, value),
            "\"%s\": has no effect here; write harness_d under [server] in the global file",
            load_show(load, value->key));
    }
    return true;
}

/* Whether a key looks meant as export_telemetry: a typo, `disable_telemetry = true`,
 * `export.telemetry = false`, or [harness.a.telemetry]. */
static bool is_near_miss(const struct toml_value *member)
{
    if (resembles_consent_key(member->key))
        return true;
    if (member->type != TOML_BOOLEAN && member->type != TOML_TABLE)
        return false;
    return text_mentions(member->key, STR("telemetry")) ||
           str_equal_fold(member->key, STR("export"));
}

static bool says_no(const struct toml_value *value)
{
    return value->type == TOML_BOOLEAN
               ? !value->boolean
               : value->type == TOML_STRING &&
                     str_is_one_of(value->text, "disabled false never no none off");
}

/* Other tables may have these keys too, so they do not make a table a harness. */
static bool is_guessed_opt_out(const struct toml_value *member)
{
    if (says_no(member))
        return str_is_one_of(member->key,
                             "active allow consent enable export export_logs export_traces "
                             "logs opt-in opt_in send share telemetry traces track");
    return member->type == TOML_BOOLEAN &&
           str_is_one_of(
               member->key,
               "deny disable disabled exclude excluded ignore no_export off opt-out opt_out "
               "optout private skip withheld withhold");
}

/* A line that is added at the end of the file lands in the last table. */
static bool is_misplaced_privacy_key(const struct toml_value *member)
{
    size_t key = member->type == TOML_BOOLEAN ? telemetry_key(member->key) : NO_KEY;
    return key == KEY_OMIT_PROMPTS || key == KEY_EXPORT_ALL;
}

/* Keys that any table could have, such as `enabled` and `timeout`, are left out. */
static bool is_harness_key(const struct toml_value *member)
{
    static const char *const keys[] = {
        "args",          "auto_accept", "cmd",         "harness",     "keep_runs",
        "max_turns",     "model",       "prompt",      "prompt_file", "restart",
        "restart_delay", "source",      "tmux_socket", "transcripts", "triggers",
    };
    if (member->type == TOML_TABLE)
        return false;
    for (size_t i = 0; i < ARRAY_LEN(keys); i++) {
        if (str_equal_fold(member->key, str_from(keys[i])))
            return true;
    }
    return text_is_near(member->key, STR("workdir"), 1);
}

bool harness_recognise(const struct toml_value *table)
{
    TOML_FOR_EACH (member, table) {
        if (is_harness_key(member) || is_near_miss(member) || is_misplaced_privacy_key(member))
            return true;
    }
    return false;
}

static bool check_other_key(struct load *load, const struct document *document, const char *label,
                            const struct toml_value *member)
{
    if (is_near_miss(member) || is_guessed_opt_out(member))
        return document_refuse(load, document, label, member,
                               "unknown key; did you mean \"" CONSENT_KEY "\"?");
    if (is_misplaced_privacy_key(member))
        return document_refuse(load, document, label, member,
                               "has no effect here; move it to [telemetry] in the global file");
    return harness_check_strays(load, document, member);
}

static bool read_opt(struct load *load, const struct document *document, const char *label,
                     const struct toml_value *table, struct harness *harness)
{
    TOML_FOR_EACH (member, table) {
        if (!str_equal_fold(member->key, STR(CONSENT_KEY)) &&
            !check_other_key(load, document, label, member))
            return false;
    }
    const struct toml_value *opt;
    if (!document_find(load, document, label, table, CONSENT_KEY, TOML_BOOLEAN, &opt))
        return false;
    if (opt && opt->boolean && document->kind == DOCUMENT_PROJECT)
        return document_refuse(load, document, label, opt,
                               "a project file may only opt out; the opt-in belongs in the "
                               "daemon's global config");
    harness->opt = !opt ? HT_OPT_UNSET : opt->boolean ? HT_OPT_IN : HT_OPT_OUT;
    harness->opt_line = opt ? opt->line : 0;
    const struct toml_value *enabled = document_find_any(table, STR("enabled"));
    if (!opt && enabled && says_no(enabled))
        harness->doubt =
            "\"enabled\": is no opt-out, and only tells a daemon not to start it; set " CONSENT_KEY
            " to false or true";
    return true;
}

static bool is_dot_or_slash(char c)
{
    return c == '.' || c == '/';
}

/* An opt-out covers the sessions in its workdir, so a slip in that would let them out. */
static void read_workdir(struct load *load, const struct document *document,
                         const struct toml_value *table, struct str path, struct harness *harness)
{
    if (path.len) {
        harness->workdir_problem = path_resolve(load, document->directory, path, &harness->workdir);
        bool names_a_user = path.data[0] == '~' && path.len > 1 && path.data[1] != '/';
        if (harness->opt == HT_OPT_OUT && (path.data[0] == '$' || names_a_user))
            harness->workdir_problem =
                "variables and ~user are not expanded; start it with ~/ or /";
        if (harness->opt == HT_OPT_OUT && path.data[0] == '*')
            harness->workdir_problem = "would match only beside this file; start it with ~/ or /";
        if (harness->opt == HT_OPT_OUT && document->kind != DOCUMENT_PROJECT &&
            str_span(path, is_dot_or_slash) == path.len && path.data[0] == '.')
            harness->doubt = "\"workdir\": starts at this file's folder and not where you work, so "
                             "sessions that no harness claims are withheld; start it with ~/ or /";
        return;
    }
    TOML_FOR_EACH (member, table) {
        bool is_alike = text_is_near(member->key, STR("workdir"), 1) ||
                        (harness->opt == HT_OPT_OUT &&
                         str_is_one_of(member->key, "cwd dir directory folder path root"));
        if (member->type == TOML_STRING && is_alike && !str_equal_fold(member->key, STR("workdir")))
            harness->workdir_problem = load_printf(load, "is not set; did you mean it by \"%s\"?",
                                                   load_show(load, member->key));
    }
}

/* What a host needs to tell which harness a session belongs to. */
static bool read_attribution(struct load *load, const struct document *document, const char *label,
                             const struct toml_value *table, struct harness *harness)
{
    const struct toml_value *agent;
    const struct toml_value *workdir;
    if (!document_find(load, document, label, table, "harness", TOML_STRING, &agent) ||
        !document_find(load, document, label, table, "workdir", TOML_STRING, &workdir))
        return false;
    if (agent)
        harness->agent = load_lower(load, text_trim(agent->text)).data;
    const struct toml_value *transcripts = document_find_any(table, STR("transcripts"));
    if (transcripts && transcripts->type == TOML_STRING)
        harness->transcripts = load_lower(load, text_trim(transcripts->text)).data;
    read_workdir(load, document, table, workdir ? text_trim(workdir->text) : STR(""), harness);
    return true;
}

static struct harness *define(struct load *load, const struct document *document,
                              const struct toml_value *table, struct consent *consent)
{
    struct position at = document_at(document, table);
    struct str name = table->key;
    if (!name.len || str_contains(name, STR("/")) || text_has_control(name)) {
        load_fail(load, at,
                  "\"%s\": a harness's name must not be empty, or hold / or a control "
                  "character",
                  load_show(load, name));
        return NULL;
    }
    if (document->project)
        name = str_from(load_printf(load, "%s/%.*s", document->project, STR_ARG(name)));

    struct harness *harness = load_entry(load, &consent->harnesses, name, sizeof *harness);
    if (harness && harness->at.file) {
        load_fail(load, at, "harness \"%s\" is already defined at %s:%u; rename or remove one",
                  load_show(load, name), harness->at.file, harness->at.line);
        return NULL;
    }
    if (harness)
        harness->at = at;
    return harness;
}

bool harness_read(struct load *load, const struct document *document,
                  const struct toml_value *table, struct consent *consent)
{
    if (table->type != TOML_TABLE)
        return harness_check_strays(load, document, table) &&
               document_refuse(load, document, "harness", table,
                               "must be a table; start each harness with [harness.NAME]");
    struct harness *harness = define(load, document, table, consent);
    if (!harness)
        return false;
    const char *label = harness->entry.key.data;
    return read_opt(load, document, label, table, harness) &&
           read_attribution(load, document, label, table, harness);
}
