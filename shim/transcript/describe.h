/* What may be said of a tool call: its action, a summary and the files that it names. All of it
 * comes from the call's input, and only from members that hold no file content. */
#pragma once

#include "harness_telemetry.h"
#include "parser.h"

/* One call, as an agent's record gives it. */
struct tool_use {
    struct str id;
    struct str name;
    json_object *input;   /* NULL when it is plain text */
    struct str raw_input; /* a patch or a script */
};

/* Holds the description of one call at a time. A zeroed one is ready. */
struct description {
    struct str action; /* static */
    struct buf summary;
    struct buf targets; /* one after another */
    size_t target_ends[HT_MAX_TARGETS];
    size_t n_targets;
    int64_t n_outside;

    struct redactor *redactor;
    struct buf cwd;
    struct buf workdir;
    struct buf path;
    struct buf command;
};

void description_free(struct description *description);
/* False when out of memory. */
bool describe(struct description *description, const struct tool_use *use, struct str cwd);
struct str description_target(const struct description *description, size_t index);
/* Sets only the summary, to the start of any text: redacted, and then cut to one short line. */
void describe_text(struct description *description, struct str text);
