/* Where commands have no items, their outcomes are known only if the script prints them. Scripts
 * print results in the order of their calls, and so that is how they are paired. */
#include "output.h"
#include "script.h"

enum {
    MAX_RESULT_DEPTH = 3
};

/* The next site that runs or polls a command. Results past the last are those of a loop. */
static const struct site *take_site(struct script *script, bool *is_repeat)
{
    const struct site *last = NULL;
    for (size_t i = 0; i < script->n_sites; i++) {
        const struct site *site = &script->sites[i];
        if (!site->is_command && !site->is_poll)
            continue;
        if (i >= script->next_site) {
            script->next_site = i + 1;
            return site;
        }
        last = site;
    }
    *is_repeat = true;
    return last && last->is_conditional ? last : NULL;
}

static void take_result(struct rollout *rollout, struct script *script, const struct result *result)
{
    bool is_repeat = false;
    const struct site *site = take_site(script, &is_repeat);
    if (!site)
        return;
    size_t index =
        is_repeat ? script->n_sites + script->n_repeats++ : (size_t)(site - script->sites);
    struct site_id text;
    struct str id = id_of_site(&text, script, index);
    struct call *call = call_of_site(rollout, script, index);
    if (site->is_poll) {
        calls_take_poll(rollout, id, site->process ? site->process : script->last_process, result);
    } else if (is_repeat && script->n_items == rollout->tools.n_items &&
               script_count_computed(rollout, script)) {
        struct tool_use use = {.id = id,
                               .name = CODEX_COMMAND,
                               .kind = TOOL_SHELL,
                               .program = buf_str(&script->source)};
        if ((call = call_open(&rollout->session, &use)))
            call->item->abi.time = script->started_at;
    }
    if (call)
        calls_take_result(rollout, call, result);
    script->last_process = result->process ? result->process : script->last_process;
}

static void link_subagent(struct rollout *rollout, struct script *script, struct json output)
{
    for (size_t i = 0; i < script->n_sites; i++) {
        struct call *call = call_of_site(rollout, script, i);
        if (call && call->kind == TOOL_SUBAGENT) {
            calls_link_subagent(rollout, call, output);
            call_close(&rollout->session, call, (struct outcome){.n_bytes = json_raw(output).len});
            return;
        }
    }
}

/* A script may print its results in a list, or wrapped in objects of its own. */
static void take_json(struct rollout *rollout, struct script *script, struct json value,
                      unsigned depth)
{
    struct result result = codex_result_of_json(value);
    struct json output = json_get(value, "output");
    if (result.is_known || json_kind(output) == JSON_STRING) {
        result.outcome.n_bytes = json_str_len(output);
        if (!rollout->tools.records_commands)
            take_result(rollout, script, &result);
    } else if (JSON_ANY_STR(value, "agent_id", "task_name").len) {
        link_subagent(rollout, script, value);
    } else if (depth < MAX_RESULT_DEPTH) {
        JSON_FOR_EACH (child, value) {
            if (json_kind(child) == JSON_OBJECT || json_kind(child) == JSON_ARRAY)
                take_json(rollout, script, child, depth + 1);
        }
    }
}

/* Long output loses its middle, and is then no JSON. The members before a result's `output` are
 * all that is needed. */
static struct json parse_result(struct workspace *workspace, struct str text)
{
    struct json value = json_parse(&workspace->inner, text);
    struct str head = str_before(text, STR(",\"output\":"));
    if (json_exists(value) || head.len == text.len)
        return value;
    buf_set(&workspace->scratch, head);
    buf_put_char(&workspace->scratch, '}');
    return json_parse(&workspace->inner, buf_str(&workspace->scratch));
}

static bool starts_as_json(struct str text)
{
    return str_starts_with(text, STR("{")) || str_starts_with(text, STR("["));
}

static void take_text(struct rollout *rollout, struct script *script, struct str text)
{
    struct workspace *workspace = rollout->session.reader->workspace;
    text = str_trim(text);
    if (starts_as_json(text)) {
        struct json value = parse_result(workspace, text);
        take_json(rollout, script, value, 0);
        if (json_exists(value))
            return;
    }
    if (rollout->tools.records_commands)
        return;
    /* The blocks of an output that was too long are joined into one. */
    if (str_starts_with(text, STR("Warning: truncated output"))) {
        for (struct str rest = text; rest.len;) {
            struct str line = str_split(&rest, '\n');
            if (str_starts_with(line, STR("{\"")))
                take_json(rollout, script, parse_result(workspace, line), 0);
        }
    }

    struct result result = codex_result_of_header(text);
    if (!result.is_known)
        result = codex_result_of_labels(text, script->names_exit_code, script->names_process);
    result.outcome.n_bytes = text.len;
    if (result.is_known)
        take_result(rollout, script, &result);
}

struct str script_read_printed(struct rollout *rollout, struct script *script, struct json output)
{
    struct str error = STR("");
    struct json content = codex_output_content(output);
    struct json block = json_first(content);
    /* The first block is Codex's header, but an output of one string has all in it. */
    struct str text = str_after(codex_output_first_text(output), STR("\nOutput:\n"));
    do {
        if (str_starts_with(text, STR("Script error:\n")))
            error = str_after(text, STR("\n"));
        else if (text.len)
            take_text(rollout, script, text);
        block = json_exists(block) ? json_next(content, block) : block;
        text = json_get_str(block, "text");
    } while (json_exists(block));
    return error;
}
