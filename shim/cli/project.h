/* A project's opt-out holds whether or not --project names the file. */
#pragma once

#include "host.h"

enum project_verdict {
    PROJECT_OPEN,
    PROJECT_OPTS_OUT,
    PROJECT_UNREADABLE
};

/* Reads each harness.toml at or above a resolved folder. Unless all are open, `path` gets the
 * first that is not. */
enum project_verdict project_check_above(const struct host *host, struct str cwd, struct buf *path);
