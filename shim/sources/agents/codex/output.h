/* A call's output has no flag for failure. The outcome is in the words that Codex puts above what
 * the tool printed, or in their place. */
#pragma once

#include "codex.h"

struct result {
    struct outcome outcome;
    bool is_known;   /* it has an exit code, or says that the command still runs */
    bool is_aborted; /* by the user */
    int64_t process; /* the number of a command that still runs, or zero */
    int64_t duration;
};

/* An output is a string or a list of blocks, and may be wrapped in an object. */
struct json codex_output_content(struct json output);
struct str codex_output_first_text(struct json output);
size_t codex_output_size(struct json output);

/* Whether the text starts with the label and then a number. */
bool codex_number_after(struct str text, struct str label, int64_t *number);

/* From the lines above a command's "Output:". */
struct result codex_result_of_header(struct str text);
/* From an object with an `exit_code` or a `session_id`. */
struct result codex_result_of_json(struct json object);
/* From a line such as "--- build (exit 2) ---" or "SESSION_ID=7", which a script that looks at
 * those members may have put above or below a command's output. */
struct result codex_result_of_labels(struct str text, bool may_have_exit_code,
                                     bool may_have_process);
/* For a command whose exit code is lost: whether the last line that it printed is one with which
 * a common program fails. */
bool codex_output_tells_of_failure(struct str command, struct str action, struct str output);
/* From the whole output of the tool of this name. It may use the parser. */
struct result codex_result_of(struct json_parser *parser, struct str tool, struct str text);
