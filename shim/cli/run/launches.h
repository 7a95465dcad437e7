/* Finds the subagents that an input launches and has no work of, since `export` reads only the
 * files that it is given. */
#pragma once

#include "base/intmap.h"
#include "shim/sources/model/item.h"

/* A zeroed one is ready. */
struct launches {
    struct intmap states; /* by a hash of the launching call's session and key */
    size_t n_without_work;
};

/* Items may come in any order, and more than once. */
void launches_note(struct launches *launches, const struct item *item);
void launches_free(struct launches *launches);
