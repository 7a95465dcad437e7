/* Says, once for each harness, that the plugin's gate withholds it and what would change that. */
#pragma once

#include "base/table.h"
#include "roster.h"

/* A zeroed one is empty. */
struct refusals {
    struct table told;
};

void refusals_note(struct refusals *refusals, const struct roster *roster, struct str harness);
void refusals_deinit(struct refusals *refusals);
