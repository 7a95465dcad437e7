/* What the body of a reply says. Its shape is taken from its bytes: servers answer JSON with
 * protobuf, and proxies answer anything with a page. The words are not yet scrubbed. */
#pragma once

#include "base/buf.h"

bool body_is_web_page(struct str body, struct str content_type);

/* Of a 2xx. Returns how many units were rejected, and appends the message. `rejected_key` names
 * the signal's count in JSON. */
int64_t body_read_partial_success(struct str body, const char *rejected_key, struct buf *words);

/* Of a refusal: JSON of any layout, a google.rpc.Status, a web page or plain text. */
void body_read_words(struct str body, struct str content_type, struct buf *words);
