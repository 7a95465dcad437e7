/* Finds the opt-outs in files that nobody named, and adds them to the rules. */
#pragma once

#include "rules.h"

/* Files beside the configuration, remembered projects, and the project of the working directory. */
void discover_at_start(struct rules *rules);
/* The projects that hold a place. */
void discover_above(struct rules *rules, struct place *place);
/* The projects that lie directly in a folder, which a wildcard or a mere name may mean. */
void discover_inside(struct rules *rules, struct place *folder);
