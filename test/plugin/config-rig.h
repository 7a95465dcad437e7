/* Loads a configuration from a scratch directory, and keeps all that it said. A test has its own
 * process, so there is one rig. In every text that comes back, that directory reads "DIR". */
#pragma once

#include "plugin/config/config.h"
#include "test/support/support.h"

#define ENDPOINT "OTEL_EXPORTER_OTLP_ENDPOINT"
#define HEADERS "OTEL_EXPORTER_OTLP_HEADERS"

struct config_rig {
    ht_init_args args;
    struct config *config;
    struct consent *consent;
    /* Of the last load or reload. */
    const char *error;
    const char *log;       /* "warn: message key=value\n" */
    const char *settings;  /* "name=value (source)\n" */
    const char *harnesses; /* "name opt=0 contributes=1 agent workdir file:line,opt_line\n" */
};

extern struct config_rig rig;

const char *rig_dir(void);
/* Writes DIR/NAME, and the directory it is in. */
const char *rig_write(const char *name, const char *contents);
/* Writes DIR/NAME and makes it the global file, or adds it to the project files. */
void rig_global(const char *name, const char *contents);
void rig_project(const char *name, const char *contents);
/* Replaces the host's environment. */
#define RIG_ENV(...) rig_env((const char *const[]){__VA_ARGS__, NULL})
void rig_env(const char *const *assignments);

ht_status rig_load(void);
ht_status rig_reload(void);
/* These fail the test unless the load succeeds, or is refused with this start of a message. With
 * `toml`, that is first written as the global file. */
void rig_accept(const char *toml);
void rig_refuse(const char *toml, const char *message);

bool rig_exports(const char *harness);
const struct otlp_options *rig_otlp(const char *signal);
/* Whether the error, the log or a report holds this text. */
bool rig_said(const char *text);

#define assert_has(text, part) ck_assert_msg(strstr(text, part), "no \"%s\" in:\n%s", part, text)
