/* What a shell command does, guessed from its words. Nothing here runs or expands it. */
#pragma once

#include "base/str.h"

/* "verify", "search", "read" or "exec". */
struct str shell_action(struct str command);

struct shell_visitor {
    void *context;
    void (*file)(void *context, struct str path);
    void (*change_directory)(void *context, struct str path);
};

/* Visits the words of one line that plainly name a file. */
void shell_visit_files(struct str line, const struct shell_visitor *visitor);
