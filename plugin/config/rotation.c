#include "plugin/config/rotation.h"

#include <stdlib.h>

#include "plugin/config/secrets.h"

enum {
    MAX_OLD_SECRETS = 1024, /* forms, of which a token has a few */
    MESSAGE_SIZE = 1024,
};

struct rotation {
    struct credentials credentials;
    struct log *log;
    struct log *silent_log; /* since start-up has warned of all else in the file */

    /* As they were at start-up. */
    struct telemetry telemetry;
    ht_str *host_variables;
    const char *shown_urls[MAX_SIGNALS];
    struct arena arena;

    /* Only its holder changes the values, so it reads them without their lock. */
    pthread_mutex_t rereading;
    struct arena values_arena;
    char last_problem[MESSAGE_SIZE];
};

static struct signal_headers copy_headers(struct load *load, struct signal_headers headers)
{
    struct name_value *list = headers.n ? load_alloc(load, headers.n * sizeof *list) : NULL;
    for (size_t i = 0; list && i < headers.n; i++)
        list[i] = (struct name_value){load_copy(load, headers.list[i].name),
                                      load_copy(load, headers.list[i].value)};
    headers.list = list;
    return headers;
}

static bool are_equal(struct signal_headers a, struct signal_headers b)
{
    for (size_t i = 0; a.n == b.n && i < a.n; i++) {
        if (!str_equal(a.list[i].name, b.list[i].name) ||
            !str_equal(a.list[i].value, b.list[i].value))
            return false;
    }
    return a.n == b.n;
}

/* Resolves a signal as start-up did, so that what was refused then is refused now. */
static bool read_signal(struct load *load, const struct rotation *rotation, struct env *env,
                        struct table *secrets, size_t index, struct signal_headers *headers)
{
    struct otlp_signal signal = {.sink = headers->sink};
    if (!otlp_resolve(load, &rotation->telemetry, env, secrets, &signal) || load->out_of_memory)
        return false;
    /* A token that was written down for a new endpoint must not go to the old one. */
    if (strcmp(signal.options.shown_url, rotation->shown_urls[index]) != 0)
        return load_fail(load, (struct position){rotation->telemetry.values[KEY_ENV_FILE].text, 0},
                         "%s now go to %s, which takes a restart", signal.sink->name,
                         signal.options.shown_url);
    headers->list = signal.options.headers;
    headers->n = signal.options.n_headers;
    return true;
}

static bool read_headers(struct load *load, const struct rotation *rotation, struct table *secrets,
                         struct signal_headers headers[MAX_SIGNALS])
{
    const struct telemetry *telemetry = &rotation->telemetry;
    struct env env = {.host = rotation->host_variables, .n_host = load->environment.n};
    bool ok = env_read_file(load, &env, telemetry->values[KEY_ENV_FILE].text,
                            telemetry->positions[KEY_ENV_FILE]);
    for (size_t i = 0; ok && i < MAX_SIGNALS; i++)
        ok = !headers[i].sink || read_signal(load, rotation, &env, secrets, i, &headers[i]);
    env_free(&env);
    return ok;
}

/* Makes the next values in the load's arena, and returns whether they differ. A credential that is
 * read and then refused is masked all the same. */
static bool read_values(struct load *load, const struct rotation *rotation,
                        struct credential_values *next)
{
    const struct credential_values *old = &rotation->credentials.values;
    struct table secrets = {};
    *next = *old;
    bool ok = read_headers(load, rotation, &secrets, next->headers);
    size_t n_read = secrets.n_entries;
    bool has_changed =
        secrets_add_earlier(load, &secrets, old->secrets, old->n_secrets, MAX_OLD_SECRETS) < n_read;
    next->secrets = secrets_list(load, &secrets);
    next->n_secrets = secrets.n_entries;
    table_free(&secrets);

    for (size_t i = 0; i < MAX_SIGNALS && !load->out_of_memory; i++) {
        if (!ok || are_equal(next->headers[i], old->headers[i])) {
            next->headers[i] = copy_headers(load, old->headers[i]);
        } else {
            next->headers[i].version++;
            has_changed = true;
        }
    }
    return has_changed && !load->out_of_memory;
}

static ht_status update(struct rotation *rotation, const ht_error *error)
{
    struct credentials *credentials = &rotation->credentials;
    struct arena arena = {};
    struct load load = {
        .arena = &arena,
        .log = rotation->silent_log,
        .home = "",
        .environment = credentials->environment,
    };
    struct credential_values next;
    bool has_changed = read_values(&load, rotation, &next);
    ht_status status = load_finish(&load, error);
    if (!has_changed) {
        arena_free(&arena);
        return status;
    }
    pthread_mutex_lock(&credentials->lock);
    credentials->values = next;
    credentials->version++;
    pthread_mutex_unlock(&credentials->lock);
    arena_free(&rotation->values_arena);
    rotation->values_arena = arena;
    return status;
}

static bool reread(struct credentials *credentials)
{
    struct rotation *rotation = (struct rotation *)credentials;
    char problem[MESSAGE_SIZE] = "";
    pthread_mutex_lock(&rotation->rereading);
    unsigned version = credentials->version;
    ht_status status = update(rotation, &(ht_error){problem, sizeof problem});
    /* Every 401 comes here, so only a change is worth a line. */
    bool is_news = credentials->version != version || strcmp(problem, rotation->last_problem) != 0;
    memcpy(rotation->last_problem, problem, sizeof problem);
    pthread_mutex_unlock(&rotation->rereading);

    if (is_news && status == HT_OK)
        log_write(rotation->log, HT_LOG_INFO, "telemetry headers read again from env_file", NULL,
                  0);
    else if (is_news)
        LOG(rotation->log, HT_LOG_WARN, "env_file is not taken, so the old headers stay",
            {STR("error"), str_from(problem)});
    return status != HT_ERROR_SYSTEM;
}

static void rotation_free(struct credentials *credentials)
{
    struct rotation *rotation = (struct rotation *)credentials;
    log_unref(rotation->log);
    log_unref(rotation->silent_log);
    arena_free(&rotation->arena);
    arena_free(&rotation->values_arena);
    pthread_mutex_destroy(&rotation->rereading);
    pthread_mutex_destroy(&credentials->lock);
    free(rotation);
}

static void keep_start(struct load *load, struct rotation *rotation,
                       const struct settings *settings)
{
    struct telemetry *telemetry = &rotation->telemetry;
    telemetry_keep(load, telemetry);
    for (size_t key = 0; telemetry_spec(key); key++)
        telemetry->positions[key].file = load_keep(load, telemetry->positions[key].file);

    size_t n_variables = load->environment.n;
    ht_str *variables = n_variables ? load_alloc(load, n_variables * sizeof *variables) : NULL;
    for (size_t i = 0; variables && i < n_variables; i++) {
        struct str copy = load_copy(load, load->environment.variables[i]);
        variables[i] = (ht_str){copy.data, copy.len};
    }
    rotation->host_variables = variables;
    rotation->credentials.environment =
        secrets_keep_environment(load, variables, variables ? n_variables : 0);

    struct credential_values *values = &rotation->credentials.values;
    for (size_t i = 0; i < settings->n_destinations; i++) {
        const struct destination *destination = &settings->destinations[i];
        if (!destination->type->otlp_infix)
            continue;
        const struct otlp_options *otlp = &destination->otlp;
        rotation->shown_urls[i] = load_keep(load, otlp->shown_url);
        values->headers[i] = copy_headers(
            load, (struct signal_headers){destination->type, otlp->headers, otlp->n_headers, 0});
    }
    struct table secrets = {};
    secrets_add_earlier(load, &secrets, settings->sinks.secrets, settings->sinks.n_secrets,
                        SIZE_MAX);
    values->secrets = secrets_list(load, &secrets);
    values->n_secrets = secrets.n_entries;
    table_free(&secrets);
}

struct credentials *rotation_new(struct load *load, const struct telemetry *telemetry,
                                 const struct settings *settings)
{
    struct rotation *rotation = calloc(1, sizeof *rotation);
    struct log *silent_log = rotation ? log_new(NULL, 0) : NULL;
    if (!silent_log) {
        free(rotation);
        load_out_of_memory(load);
        return NULL;
    }
    rotation->credentials.reread = reread;
    rotation->credentials.free = rotation_free;
    rotation->log = log_ref(load->log);
    rotation->silent_log = silent_log;
    rotation->telemetry = *telemetry;
    pthread_mutex_init(&rotation->credentials.lock, NULL);
    pthread_mutex_init(&rotation->rereading, NULL);

    struct arena *callers = load->arena;
    load->arena = &rotation->arena;
    keep_start(load, rotation, settings);
    load->arena = callers;
    return credentials_ref(&rotation->credentials);
}
