/* The two forms of doctor's report, and the findings that they share. */
#pragma once

#include <unistd.h>

#include "shim/cli/consent/consent.h"
#include "shim/sources/follow/position.h"

struct diagnosis {
    const struct host *host;
    bool has_destination;
    struct consent export, watch; /* as each command would decide */
    const char *const *folders;   /* those that were asked about */
    size_t n_folders;

    struct buf state_folder;
    struct position *position; /* NULL if there is nowhere for one */
    struct signal_position signals[POSITION_MAX_SIGNALS];
    int n_signals; /* zero if `watch` has never run; negative if the position cannot be read */
};

void doctor_put_tables(struct buf *out, struct diagnosis *diagnosis);
/* Unless the configuration `loaded`, the object holds the error. */
void doctor_put_json(struct buf *out, struct diagnosis *diagnosis, bool loaded);

/* What would become of one agent's work in a folder. Its strings last until the next is asked. */
struct finding {
    bool leaves_by_export;
    bool leaves_by_watch;
    struct str name;
    bool has_harness; /* one that is defined decides */
    const char *why;
    struct str file; /* where that is said, if anywhere */
    uint64_t line;
};

/* `folder` is absolute. */
struct finding doctor_ask(struct diagnosis *diagnosis, struct str folder, const char *agent);
/* Whether a harness has a workdir whose fixed part does not exist. */
bool doctor_lacks_workdir(struct diagnosis *diagnosis, const struct harness *harness);
/* The next harness, or with NULL the first, that has this one's agent and workdir. */
const struct harness *doctor_next_twin(struct diagnosis *diagnosis, const struct harness *harness,
                                       const struct harness *after);

static inline bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}
