/* The command line. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum command {
    COMMAND_EXPORT,
    COMMAND_WATCH,
    COMMAND_DOCTOR,
    COMMAND_REDACT,
    COMMAND_HELP,
    COMMAND_VERSION
};

enum stats_format {
    STATS_TEXT,
    STATS_JSON,
    STATS_PROMETHEUS
};

/* A string is NULL when its option was not given. */
struct options {
    enum command command;
    const char *config;
    const char **projects;
    size_t n_projects;
    const char *plugin;
    const char *harness;
    enum stats_format stats;
    const char *metrics_file;
    bool live; /* run as a service: `export --live`, and `watch` */
    bool has_since;
    int64_t since;
    const char *host_version;
    bool json;
    bool nul_separated;
    const char *const *operands;
    size_t n_operands;
};

extern const char options_help[];

/* False: the command line is wrong, and that has been said. Free the options either way. */
bool options_parse(struct options *options, int argc, char **argv);
void options_deinit(struct options *options);
