/* Finds the thread of a subagent's record in a session file, and the call that launched it. */
#pragma once

#include "claude.h"

/* NULL when the reader is to wait for the parent's file, and on a reported fault. */
struct thread *claude_subagent_of(struct threads *threads, struct json record);
