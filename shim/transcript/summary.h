/* One short line for people, made of texts that are redacted before they are cut. */
#pragma once

#include "base/buf.h"

/* A zeroed one is ready. */
struct summary {
    struct buf text;
    struct redactor *redactor;
};

void summary_free(struct summary *summary);
/* Appends the start of any text, after a space. */
void summary_add(struct summary *summary, struct str text);

/* The two halves of that. The line is redacted, and lasts until the next call. */
struct str summary_first_line(struct summary *summary, struct str text);
void summary_add_line(struct summary *summary, struct str line);
