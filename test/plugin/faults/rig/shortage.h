/* Makes the plugin's own allocations and thread creations fail. Those of its libraries succeed. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* So many more succeed, and then so many fail. */
void shortage_plan(int64_t n_granted, int64_t n_refused);
/* Ends it, and returns whether anything was refused. */
bool shortage_end(void);

/* For a wrapper: whether to refuse this request. */
bool shortage_strikes(void);
