#include "config-rig.h"

#include <stdio.h>
#include <sys/stat.h>

#include "sinks/sink.h"

struct config_rig rig;

/* Not a struct buf, so that recording goes on while allocations are made to fail. */
static struct lines {
    char text[16384];
    size_t len;
} log_lines, setting_lines, harness_lines;

__attribute__((format(printf, 2, 3))) static void add(struct lines *lines, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    int len = vsnprintf(lines->text + lines->len, sizeof lines->text - lines->len, format, args);
    lines->len = MIN_OF(lines->len + (size_t)len, sizeof lines->text - 1);
    va_end(args);
}

static const char *finish(struct lines *lines)
{
    size_t len = strlen(rig_dir());
    for (char *at = lines->text; (at = strstr(at, rig_dir()));) {
        memmove(at + 3, at + len, strlen(at + len) + 1);
        at[0] = 'D', at[1] = 'I', at[2] = 'R';
    }
    return lines->text;
}

static void on_log(uintptr_t context, const ht_log_entry *entry)
{
    (void)context;
    add(&log_lines, "%s: %.*s", entry->level == HT_LOG_WARN ? "warn" : "info",
        STR_ARG(entry->message));
    for (const ht_field *field = entry->fields; field < entry->fields + entry->n_fields; field++)
        add(&log_lines, " %.*s=%.*s", STR_ARG(field->key), STR_ARG(field->value));
    add(&log_lines, "\n");
}

static void on_setting(uintptr_t context, const ht_setting *setting)
{
    (void)context;
    add(&setting_lines, "%.*s=%.*s (%.*s)\n", STR_ARG(setting->name), STR_ARG(setting->value),
        STR_ARG(setting->source));
}

static void on_harness(uintptr_t context, const ht_harness *harness)
{
    (void)context;
    add(&harness_lines, "%.*s opt=%d contributes=%d %.*s %.*s %.*s:%d", STR_ARG(harness->name),
        harness->opt, harness->contributes, STR_ARG(harness->agent), STR_ARG(harness->workdir),
        STR_ARG(harness->file), (int)harness->line);
    if (harness->opt_line)
        add(&harness_lines, ",%d", (int)harness->opt_line);
    if (harness->transcripts.len)
        add(&harness_lines, " transcripts=%.*s", STR_ARG(harness->transcripts));
    if (harness->problem.len)
        add(&harness_lines, " problem=%.*s", STR_ARG(harness->problem));
    add(&harness_lines, "\n");
}

const char *rig_dir(void)
{
    static const char *dir;
    if (!dir)
        dir = scratch_dir();
    return dir;
}

const char *rig_write(const char *name, const char *contents)
{
    const char *slash = strrchr(name, '/');
    if (slash)
        mkdir(textf("%s/%.*s", rig_dir(), (int)(slash - name), name), 0700);
    return scratch_write(rig_dir(), name, contents);
}

void rig_global(const char *name, const char *contents)
{
    rig.args.config_path = ht_text(rig_write(name, contents));
}

void rig_project(const char *name, const char *contents)
{
    static ht_str files[8];
    MUST(rig.args.n_project_files < ARRAY_LEN(files));
    files[rig.args.n_project_files++] = ht_text(rig_write(name, contents));
    rig.args.project_files = files;
}

void rig_env(const char *const *assignments)
{
    static ht_str env[16];
    rig.args.env = env;
    for (rig.args.n_env = 0; *assignments; assignments++) {
        MUST(rig.args.n_env < ARRAY_LEN(env));
        env[rig.args.n_env++] = ht_text(*assignments);
    }
}

static ht_status run(bool is_reload)
{
    static struct log *log;
    static struct lines message;
    if (!log)
        log = log_new(on_log, 0);
    message = log_lines = setting_lines = harness_lines = (struct lines){0};
    rig.args.report_setting = on_setting;
    rig.args.report_harness = on_harness;

    ht_error error = {message.text, sizeof message.text};
    ht_reload_args args = {.project_files = rig.args.project_files,
                           .n_project_files = rig.args.n_project_files,
                           .declared = rig.args.declared,
                           .n_declared = rig.args.n_declared};
    struct consent *consent;
    ht_status status = is_reload ? config_reload(rig.config, &args, log, &consent, &error)
                                 : config_load(&rig.args, log, &rig.config, &consent, &error);
    if (status == HT_OK) {
        consent_free(rig.consent);
        rig.consent = consent;
    }
    rig.error = finish(&message);
    rig.log = finish(&log_lines);
    rig.settings = finish(&setting_lines);
    rig.harnesses = finish(&harness_lines);
    return status;
}

ht_status rig_load(void)
{
    config_free(rig.config);
    rig.config = NULL;
    return run(false);
}

ht_status rig_reload(void)
{
    return run(true);
}

void rig_accept(const char *toml)
{
    if (toml)
        rig_global("harness.toml", toml);
    ck_assert_msg(rig_load() == HT_OK, "%.500s\nwas refused: %s", toml ? toml : "", rig.error);
}

void rig_refuse(const char *toml, const char *message)
{
    if (toml)
        rig_global("harness.toml", toml);
    ht_status status = rig_load();
    ck_assert_msg(status == HT_ERROR_CONFIG &&
                      str_starts_with(str_from(rig.error), str_from(message)),
                  "%.500s\ngave %d: %s\nand not: %s", toml ? toml : "", status, rig.error, message);
}

bool rig_exports(const char *harness)
{
    return consent_decide(rig.consent, str_from(harness)) == VERDICT_EXPORT;
}

const struct otlp_options *rig_otlp(const char *signal)
{
    const struct settings *settings = config_settings(rig.config);
    size_t i = 0;
    while (i < settings->n_destinations &&
           strcmp(settings->destinations[i].type->name, signal) != 0)
        i++;
    MUST(i < settings->n_destinations);
    return &settings->destinations[i].otlp;
}

bool rig_said(const char *text)
{
    return strcasestr(rig.error, text) || strcasestr(rig.log, text) ||
           strcasestr(rig.settings, text) || strcasestr(rig.harnesses, text);
}
