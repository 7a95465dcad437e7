/* Request bodies as gzip. */
#pragma once

#include "base/str.h"

/* Returns NULL when out of memory. */
struct gzip *gzip_new(void);
void gzip_free(struct gzip *gzip);

/* The result lasts until the next call. False: out of memory. */
bool gzip_compress(struct gzip *gzip, struct str plain, struct str *compressed);
