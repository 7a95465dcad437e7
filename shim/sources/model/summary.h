/* One short line for people, made of texts that are redacted before they are cut. */
#pragma once

#include "base/buf.h"

/* A zeroed one is ready. */
struct summary {
    struct buf text;
    struct redactor *redactor;
};

void summary_free(struct summary *summary);
/* Appends the first line of any text, after a space. */
void summary_add(struct summary *summary, struct str text);

/* The two halves of that. The redacted text lasts until the next call. It ends early where a mask
 * took a line break with it, since that draws up text from further down. */
struct str summary_redact(struct summary *summary, struct str text);
void summary_add_line(struct summary *summary, struct str line);
