/* The two forms of doctor's report. */
#pragma once

#include <unistd.h>

#include "host.h"

void doctor_put_tables(struct buf *out, const struct host *host);
/* Unless the configuration `loaded`, the object holds the error. */
void doctor_put_json(struct buf *out, const struct host *host, bool loaded);

static inline bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}
