/* Text as an operator types it. */
#pragma once

#include "base/str.h"

/* Without Unicode white space at either end, as Go's strings.TrimSpace leaves it. */
struct str text_trim(struct str text);
bool text_has_control(struct str text);

enum {
    TEXT_MAX_NAME = 32
};

/* How many insertions, deletions and changes turn `text` into `name`, counting only letters and
 * digits, in either case. Text with more than TEXT_MAX_NAME of those is that far away. */
size_t text_distance(struct str text, struct str name);
