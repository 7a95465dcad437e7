/* A JSON Lines format. A new one is one module, and one line in transcript.c. */
#pragma once

#include "session.h"

struct format {
    /* Whether this record shows that the input is in this format. */
    bool (*recognises)(json_object *record);
    void (*read)(struct session *session, json_object *record);
    /* Optional. Sees what there is of a line that could not be read. */
    void (*lose)(struct session *session, struct str line);
};

extern const struct format format_item_stream;
