/* The parts of records that have one shape in rollouts and in streams. */
#include "codex.h"
#include "output.h"

/* Codex's own tools go by their bare names, whichever of these a version puts them in. */
#define OWN_NAMESPACES "functions collaboration multi_agent_v1"

enum tool_kind codex_tool_kind(struct str name)
{
    static tool_names names = {
        [TOOL_SHELL] = "exec_command shell shell_command local_shell container.exec user_shell",
        [TOOL_READ] = "read_file view_image",
        [TOOL_SEARCH] = "grep_files list_dir",
        [TOOL_PATCH] = "apply_patch",
        [TOOL_SUBAGENT] = "spawn_agent",
    };
    return tool_kind_of(names, name);
}

bool codex_is_poll(struct str name)
{
    return str_equal(name, STR("write_stdin"));
}

struct tool_use codex_use_of_name(struct buf *text, struct str namespace, struct str name)
{
    /* A script calls NAMESPACE__NAME, and all names are given in that form. */
    if (namespace.len && !str_is_one_of(namespace, OWN_NAMESPACES)) {
        buf_set(text, namespace);
        if (!str_ends_with(namespace, STR("__")) && !str_starts_with(name, STR("_")))
            buf_put(text, STR("__"));
        buf_put(text, name);
        name = buf_str(text);
    }
    struct str prefix = str_before(name, STR("__"));
    if (prefix.len < name.len && str_is_one_of(prefix, OWN_NAMESPACES))
        name = str_skip(name, prefix.len + strlen("__"));
    return (struct tool_use){.name = name, .kind = codex_tool_kind(name)};
}

struct tool_use codex_use_of_mcp(struct buf *text, struct json call)
{
    buf_clear(text);
    buf_printf(text, "mcp__%.*s__%.*s", STR_ARG(json_get_str(call, "server")),
               STR_ARG(json_get_str(call, "tool")));
    return (struct tool_use){.name = buf_str(text), .input = json_get(call, "arguments")};
}

static void put_patch_header(struct buf *patch, struct str path)
{
    if (path.len)
        buf_printf(patch, "*** Update File: %.*s\n", STR_ARG(path));
}

/* A rollout has an object whose members are named by path, and a stream has a list. */
struct tool_use codex_use_of_changes(struct buf *text, struct json changes)
{
    buf_clear(text);
    JSON_FOR_EACH (change, changes) {
        put_patch_header(text, json_is_object(changes) ? json_name(change)
                                                       : json_get_str(change, "path"));
        put_patch_header(text, json_get_str(change, "move_path"));
    }
    return (struct tool_use){.name = CODEX_PATCH, .kind = TOOL_PATCH, .text = buf_str(text)};
}

struct outcome codex_outcome_of(struct json end)
{
    /* The event of an MCP call wraps its result in "Ok" or "Err". */
    struct json wrapper = json_get(end, "result");
    struct json result = json_exists(json_get(wrapper, "Ok")) ? json_get(wrapper, "Ok") : wrapper;
    struct outcome outcome = {
        .is_error = str_is_one_of(json_get_str(end, "status"), "failed declined interrupted") ||
                    json_kind(json_get(end, "success")) == JSON_FALSE ||
                    json_is_set(json_get(end, "error")) || json_exists(json_get(wrapper, "Err")) ||
                    json_get_bool(result, "isError"),
        .n_bytes = json_str_len(json_get(end, "aggregated_output")) + codex_output_size(result),
    };
    outcome.has_exit_code = json_to_int(json_get(end, "exit_code"), &outcome.exit_code);
    return outcome;
}

struct usage codex_usage_of(struct json usage)
{
    return (struct usage){
        .input = token_count(usage, "input_tokens"),
        .output = token_count(usage, "output_tokens"),
        .cache_read = token_count(usage, "cached_input_tokens"),
        .cache_write = token_count(usage, "cache_write_input_tokens"),
    };
}

/* The kind of error is a string, or the name of an object's only member. */
struct provider_error codex_error_of(struct json error)
{
    struct json info = json_get(error, "codex_error_info");
    struct json detail = json_is_object(info) ? json_first(info) : (struct json){0};
    struct provider_error parts = {
        .code = json_exists(detail) ? json_name(detail) : json_str(info),
        .status = json_get_int(detail, "http_status_code"),
        .message = json_is_object(error) ? json_get_str(error, "message") : json_str(error),
    };
    if (!parts.status)
        codex_number_after(parts.message, STR("unexpected status "), &parts.status);
    if (!parts.status)
        codex_number_after(parts.message, STR("exceeded retry limit, last status: "),
                           &parts.status);
    return parts;
}
