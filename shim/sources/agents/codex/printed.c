/* Where commands have no items, their outcomes are known only if the script prints them. Scripts
 * print results in the order of their calls, and so that is how they are paired. */
#include "output.h"
#include "script.h"

#define RESULT_START STR("{\"chunk_id\":")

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

/* Takes a result from each line that is one, or that has one after a label. */
static bool take_json_lines(struct rollout *rollout, struct script *script, struct str text)
{
    bool has_any = false;
    while (text.len) {
        struct str line = str_split(&text, '\n');
        if (!str_starts_with(line, STR("{\"")))
            line =
                str_skip(line, script->makes_json ? str_before(line, RESULT_START).len : line.len);
        struct json value =
            line.len ? parse_result(rollout->session.reader->workspace, line) : (struct json){};
        take_json(rollout, script, value, 0);
        has_any |= json_exists(value);
    }
    return has_any;
}

static size_t count_unpaired_sites(const struct script *script)
{
    size_t n_sites = 0;
    for (size_t i = script->next_site; i < script->n_sites; i++)
        n_sites += script->sites[i].is_command || script->sites[i].is_poll;
    return n_sites;
}

/* A script may join all its results into one text. Output can look like a label too, so the labels
 * count only if there is one for each call. */
static bool take_joined_labels(struct rollout *rollout, struct script *script, struct str text)
{
    size_t n_sites = count_unpaired_sites(script), n_labels = 0;
    if (!script->names_exit_code || n_sites < 2)
        return false;
    for (struct str rest = text; rest.len;)
        n_labels += codex_result_of_labels(str_split(&rest, '\n'), true, false).is_known;
    while (n_labels == n_sites && text.len) {
        struct result result = codex_result_of_labels(str_split(&text, '\n'), true, false);
        if (result.is_known)
            take_result(rollout, script, &result);
    }
    return n_labels == n_sites;
}

static void take_text(struct rollout *rollout, struct script *script, struct str text)
{
    text = str_trim(text);
    bool starts_as_json = str_starts_with(text, STR("{")) || str_starts_with(text, STR("["));
    struct json whole = starts_as_json
                            ? json_parse(&rollout->session.reader->workspace->inner, text)
                            : (struct json){};
    take_json(rollout, script, whole, 0);
    if (json_exists(whole) || rollout->tools.records_commands)
        return;
    /* Codex joins the blocks of an output that is too long, and a script may join them too. */
    bool may_have_json = starts_as_json ||
                         str_starts_with(text, STR("Warning: truncated output")) ||
                         (script->makes_json && str_contains(text, RESULT_START));
    if ((may_have_json && take_json_lines(rollout, script, text)) ||
        take_joined_labels(rollout, script, text))
        return;

    struct result result = codex_result_of_header(text);
    if (!result.is_known)
        result = codex_result_of_labels(text, script->names_exit_code, script->names_process);
    result.outcome.n_bytes = text.len;
    if (result.is_known)
        take_result(rollout, script, &result);
}

/* A command's output with no result around it may still say that the command failed. */
static void take_bare_output(struct rollout *rollout, const struct script *script, size_t index,
                             struct str text)
{
    const struct site *site = &script->sites[index];
    struct call *call =
        site->is_command && site->is_literal ? call_of_site(rollout, script, index) : nullptr;
    if (call && codex_output_tells_of_failure(call->item->origin.script,
                                              str_of(call->item->abi.action), text))
        call_close(&rollout->session, call,
                   (struct outcome){.is_error = true, .n_bytes = text.len});
}

struct str script_read_printed(struct rollout *rollout, struct script *script, struct json output)
{
    struct str error = STR("");
    struct json content = codex_output_content(output);
    struct json block = json_first(content);
    /* The first block is Codex's header, but an output of one string has all in it. */
    struct str header = codex_output_first_text(output);
    struct str text = str_after(header, STR("\nOutput:\n"));
    bool has_block_for_each_site = str_starts_with(header, STR("Script completed")) &&
                                   json_length(content) == 1 + script->n_sites;
    size_t n_blocks = 0;
    do {
        if (str_starts_with(text, STR("Script error:\n")))
            error = str_after(text, STR("\n"));
        else if (text.len)
            take_text(rollout, script, text);
        bool has_results = script->next_site || rollout->tools.records_commands;
        if (n_blocks && has_block_for_each_site && !has_results)
            take_bare_output(rollout, script, n_blocks - 1, text);
        n_blocks++;
        block = json_exists(block) ? json_next(content, block) : block;
        text = json_get_str(block, "text");
    } while (json_exists(block));
    return error;
}
