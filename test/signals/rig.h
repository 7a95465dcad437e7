/* The plugin with all three signals on, and what each of them received. */
#pragma once

#include "test/support/support.h"

struct rig {
    struct collector *collector;
    struct host *host;
};

/* `settings` are more lines of [telemetry]. Nothing is sent for time alone unless they say so. */
struct rig rig_new(const char *settings);
/* The same, started. */
struct rig rig_start(const char *settings);
void rig_free(struct rig rig);

json_object *rig_lines(struct rig rig);
/* Sends in default mode, paced as the ABI advises. */
void rig_send_paced(struct rig rig, ht_item item);
