/* Variables, from the host's environment and from env_file. */
#pragma once

#include "plugin/config/ignored.h"

#define OTLP_PREFIX "OTEL_EXPORTER_OTLP_"

/* Zeroed when the variable is unset or blank. */
struct variable {
    const char *name;
    struct str value; /* trimmed; the host's are borrowed */
    enum source source;
    struct position at;
};

struct env {
    const ht_str *host;
    size_t n_host;
    struct table file; /* the assignments that are honoured */
    struct table uses; /* of every OTEL_* variable that is set */
};

/* `key` is where the configuration names the file. */
bool env_read_file(struct load *load, struct env *env, const char *path, struct position key);
void env_free(struct env *env);

/* Notes each OTEL_* variable of the host's as having no effect, until env_note says otherwise. */
void env_note_host(struct load *load, struct env *env);
/* The variable may be unset. */
void env_note(struct load *load, struct env *env, struct variable variable, enum use use);

struct variable env_from_host(const struct env *env, const char *name);
/* Whole from the host, or else from env_file. The second also notes it as taken. */
struct variable env_get(struct load *load, struct env *env, const char *name);
struct variable env_take(struct load *load, struct env *env, const char *name);

/* `infix` is a signal's, such as "LOGS_", or empty. */
static inline const char *env_otlp_name(struct load *load, const char *infix, const char *setting)
{
    return load_printf(load, OTLP_PREFIX "%s%s", infix, setting);
}

/* The variables that are set for one setting of one signal, highest first, then a zeroed one.
 * Each is noted as overridden, so the caller notes the one that it takes. */
struct candidates {
    struct variable variables[5];
};

struct candidates env_candidates(struct load *load, struct env *env, const char *infix,
                                 const char *setting);

/* Whether the host sets any variable whose name starts so. */
bool env_host_has_prefix(const struct env *env, struct str prefix);
