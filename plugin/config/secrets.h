/* Every form in which a collector could send one of our credentials back. `secrets` is a table
 * keyed by those forms. */
#pragma once

#include "plugin/config/url.h"
#include "sinks/options.h"

/* A header as it was written, and its value as it is sent. */
void secrets_add_header(struct load *load, struct table *secrets, struct name_value written,
                        struct str value);
void secrets_add_url(struct load *load, struct table *secrets, const struct url *url);
/* One for each entry. NULL when out of memory. */
const struct secret *secrets_list(struct load *load, const struct table *secrets);

/* A copy of the host's variables, from which each redactor learns the credentials among them. */
struct environment secrets_keep_environment(struct load *load, const ht_str *variables, size_t n);
