/* The libconfig syntax, read into the same tree as TOML so that one validator serves both. */
#pragma once

#include "toml/toml.h"

/* As toml_parse. The list `harnesses = ( { name = "a"; ... } )` becomes [harness.a]. */
const struct toml_value *cfg_parse(struct arena *arena, struct str text, struct toml_error *error);
