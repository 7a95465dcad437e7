/* What a subagent or a fork must know of its parent, which is in another file. That file is read
 * with its own format and emits nothing, and only what has been added is read the next time. */
#pragma once

#include "reader.h"

/* The launch that the transcript at `path` has linked under this name (see session_link), or with
 * the empty name its session. NULL if there is none, or no such file. It lasts until the next
 * call. */
const struct item *lineage_find(struct reader *reader, const char *path, struct str name);

struct lineage;
void lineage_free(struct lineage *lineage);
