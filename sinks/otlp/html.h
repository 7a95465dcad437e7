/* The text of a web page, such as a proxy's refusal. */
#pragma once

#include "base/buf.h"

/* Appends what a reader would see, and the title, with one space for each gap. */
void html_put_text(struct buf *out, struct str page);
