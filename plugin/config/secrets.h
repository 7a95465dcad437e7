/* Every form in which a collector could send one of our credentials back. `secrets` is a table
 * keyed by those forms. */
#pragma once

#include "plugin/config/url.h"
#include "sinks/options.h"

/* A header as it was written, and its value as it is sent. */
void secrets_add_header(struct load *load, struct table *secrets, struct name_value written,
                        struct str value);
void secrets_add_url(struct load *load, struct table *secrets, const struct url *url);
/* Adds a list that secrets_list made, as far as `max_added` that the table lacks. Returns how many
 * of them it had. */
size_t secrets_add_earlier(struct load *load, struct table *secrets, const struct secret *list,
                           size_t n, size_t max_added);
/* One for each entry, in the order of adding. NULL when out of memory. */
const struct secret *secrets_list(struct load *load, const struct table *secrets);

/* A copy of the host's variables, from which each redactor learns the credentials among them. */
struct environment secrets_keep_environment(struct load *load, const ht_str *variables, size_t n);
