/* Reads failure from a tool's output, for the agents that set no flag. */
#pragma once

#include "parser.h"

/* Codex says it in a header, or in JSON. */
bool codex_has_failed(struct parser *parser, struct str output);
/* Crush says it in a command's last line. */
bool crush_has_failed(struct str output);
