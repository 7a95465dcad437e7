/* Every form in which a collector could send one of our credentials back. `secrets` is a set of
 * plain table entries. */
#pragma once

#include "plugin/config/url.h"

/* A header's value, as it was written and as it is sent. */
void secrets_add_header(struct load *load, struct table *secrets, struct str raw, struct str value);
void secrets_add_url(struct load *load, struct table *secrets, const struct url *url);
