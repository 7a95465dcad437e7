/* Codex names its threads in one index, beside the folder of sessions. */
#pragma once

#include <sys/types.h>

#include "session.h"

/* Looks the session up, unless the index still has the size that it had at the last call. */
void codex_update_title(struct session *session, off_t *index_size);
