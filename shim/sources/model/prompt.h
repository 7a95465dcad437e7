/* The files that a prompt attaches, which it answers for as a call does for those that it names. */
#pragma once

#include "session.h"

/* The session's next prompt attaches this path. */
void prompt_attach(struct session *session, struct str path);
/* The same for a file whose path is not recorded. */
void prompt_attach_unknown(struct session *session);
/* The same for each that its text names as `@path`, or as an argument of a slash command. */
void prompt_attach_named(struct session *session, struct str text);
