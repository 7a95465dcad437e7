/* The variables that hold name=value lists: headers and resource attributes. */
#pragma once

#include "plugin/config/env.h"

struct pair {
    struct table_entry entry; /* keyed by name; a header's is in lower case */
    struct str value;         /* decoded */
    const char *shown_name;
    enum source source;
};

struct pairs {
    const struct pair *sorted; /* by name */
    size_t n;
};

/* Later variables, and later entries, replace earlier ones of the same name. A variable may be
 * unset. Adds each value to `secrets`. */
bool pairs_read_headers(struct load *load, const struct variable *variables, size_t n_variables,
                        struct table *secrets, struct pairs *headers);

/* The operator's resource attributes, but for the names in `reserved`. Too many of them fail
 * the load. */
struct pairs pairs_read_resource(struct load *load, struct variable variable,
                                 const struct name_value *reserved, size_t n_reserved);

/* `first`, then the pairs. NULL: out of memory. */
const struct name_value *pairs_flatten(struct load *load, const struct name_value *first,
                                       size_t n_first, struct pairs pairs);
