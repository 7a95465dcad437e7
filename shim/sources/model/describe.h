/* What may be said of a tool call: its action, a summary and the files that it names. All of it
 * comes from the call's input, and only from members that hold no file content. */
#pragma once

#include "shim/sources/json.h"
#include "summary.h"
#include "targets.h"

enum tool_kind {
    TOOL_OTHER,
    TOOL_SHELL,
    TOOL_READ,
    TOOL_EDIT,
    TOOL_SEARCH,
    TOOL_PATCH, /* in the form that starts "*** Begin Patch" */
    TOOL_SUBAGENT,
    N_TOOL_KINDS
};

/* An agent's names for the tools of each kind, with spaces between them. */
typedef const char *const tool_names[N_TOOL_KINDS];

enum tool_kind tool_kind_of(tool_names names, struct str name);

/* One call, as an agent's record gives it. */
struct tool_use {
    struct str id;
    struct str name;
    enum tool_kind kind;
    struct json input; /* the usual names of its members are known; see describe.c */
    /* These two stand in for members of the input. For TOOL_OTHER the text is never shown, and
     * only consent looks at it. */
    struct str text; /* the command, the patch, the file or the subagent's name */
    struct str workdir;
    /* The program that made the call, if the input is not fully known. Only consent looks at it. */
    struct str program;
    struct str roots; /* a list of other folders where a relative path may start */
};

/* Holds the description of one call at a time. A zeroed one is ready. */
struct description {
    struct str action; /* static */
    struct summary summary;
    bool quotes_prose; /* the summary has words that may come from a prompt */
    struct targets targets;

    /* For the call's origin. */
    struct buf workdir;
    struct buf paths;
    struct buf script;

    /* Working memory. */
    struct buf key;
    struct buf command;
    struct buf word;
};

void description_free(struct description *description);
/* For a call that is made in `folder` by a session that began in `root`. False: out of memory. */
bool describe(struct description *description, const struct tool_use *use, struct str root,
              struct str folder);
