/* What Codex's rollouts and the output of `codex exec --json` share. */
#pragma once

#include "shim/sources/model/call.h"
#include "shim/sources/model/marks.h"
#include "shim/sources/source.h"

#define CODEX "codex"
#define CODEX_STORE "sessions"
#define CODEX_ARCHIVE "archived_sessions"

#define CODEX_COMMAND STR("exec_command")
#define CODEX_PATCH STR("apply_patch")

enum tool_kind codex_tool_kind(struct str name);
/* Whether the tool gives input to a running command, or waits for its output. */
bool codex_is_poll(struct str name);

/* Each of these makes a tool's use out of a record. Its strings may lie in `text`. */

/* From a name, and the namespace that it may have. */
struct tool_use codex_use_of_name(struct buf *text, struct str namespace, struct str name);
/* From the `server`, `tool` and `arguments` of an MCP call. */
struct tool_use codex_use_of_mcp(struct buf *text, struct json call);
/* From the files that a patch changed. */
struct tool_use codex_use_of_changes(struct buf *text, struct json changes);

/* The outcome that an item or an event gives for the call that it ends. */
struct outcome codex_outcome_of(struct json end);
struct usage codex_usage_of(struct json usage);
/* `error` has a `message`, and perhaps a `codex_error_info`. */
struct provider_error codex_error_of(struct json error);

extern const struct record_format codex_rollout_format, codex_stream_format;
