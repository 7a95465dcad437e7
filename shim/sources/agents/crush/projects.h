/* Which folders a Crush database belongs to. It records none itself: Crush lists its projects, each
 * with the folder of its database, in a file of the user's. */
#pragma once

#include "shim/sources/source.h"

#define CRUSH_PROJECTS "projects.json"

/* A zeroed one is ready. */
struct crush_projects {
    struct buf folders; /* a list, never empty once updated; an empty entry is unknown */
    struct buf latest;  /* the one of them that was used last */
    uint64_t stamp;     /* of the lists that these came from */
};

void crush_projects_free(struct crush_projects *projects);
/* For the reader's database. It reads the lists only if one has changed. False: one is being
 * written, and the reader may wait. */
bool crush_projects_update(struct crush_projects *projects, struct reader *reader);

void crush_list_stores(const struct store_visitor *visitor);
void crush_read_index(const char *path, const struct store_visitor *visitor);
