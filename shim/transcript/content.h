/* A message's content, which every agent writes as a string or as a list of blocks. */
#pragma once

#include "parser.h"

/* The size of a result's text, its blocks joined by newlines. */
size_t content_size(json_object *content);
/* The text blocks, trimmed and joined by newlines, without what the agent itself put there:
 * instructions, attached files, tagged notices. Replaces the contents of `out`. */
struct str content_text(struct buf *out, json_object *content);
/* The first text, as it is. */
struct str content_first_text(json_object *content);
