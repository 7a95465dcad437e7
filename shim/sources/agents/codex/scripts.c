/* The tool `exec` runs JavaScript, which calls the other tools. Those calls are the ones that
 * count.
 *
 * Each place in the script that calls a tool, a site, opens a call. Where Codex writes an item for
 * a call, that closes the site's call, or replaces it if the script left its input open, or is a
 * further call. Other sites get their outcomes from what the script printed. A script that runs
 * long yields under the ID of a cell, and the tool `wait` fetches the rest of its output. */
#include <stdio.h>
#include <stdlib.h>

#include "js-calls.h"
#include "output.h"
#include "script.h"

enum {
    MAX_SITES = 512,
    MAX_SCRIPTS = 64,
    /* A call whose input is computed holds a copy of its script, for consent. */
    MAX_COPIED_BYTES = 2 << 20,
    MIN_COPIES = 8,
};

/* The values of `interrupted` in `struct tools`. */
enum {
    ITEM_MAY_COME = 1,
    ITEM_HAS_COME,
};

struct str id_of_site(struct site_id *id, const struct script *script, size_t index)
{
    snprintf(id->text, sizeof id->text, "%s:%zu", script->id, index);
    return str_from(id->text);
}

struct call *call_of_site(struct rollout *rollout, const struct script *script, size_t index)
{
    struct site_id id;
    struct call *call = call_find(&rollout->session, id_of_site(&id, script, index));
    return call && (!call->is_background || call->handle == table_hash(STR(""))) ? call : NULL;
}

/* ---- Signatures, by which an item finds its site's call. They are kept in the call's note ---- */

/* An MCP tool's name loses its punctuation on becoming an identifier. */
static uint64_t signature_of_tool(const struct tool_use *use)
{
    struct str name = use->kind == TOOL_SHELL ? CODEX_COMMAND : use->name;
    char letters[MAX_ID];
    size_t len = 0;
    for (size_t i = 0; i < name.len && len < sizeof letters; i++) {
        if (ascii_is_alnum(name.data[i]))
            letters[len++] = ascii_lower(name.data[i]);
    }
    return table_hash((struct str){letters, len});
}

/* An item has the shell's arguments, of which the command is the last. */
static struct str command_of(struct json input)
{
    struct str command = JSON_ANY_STR(input, "cmd", "command");
    JSON_FOR_EACH (argument, json_get(input, "command"))
        command = json_str(argument);
    return str_trim(command);
}

/* That of a call whose input is known. One whose input is not has that of its tool. */
static uint64_t signature_of_call(const struct tool_use *use)
{
    if (use->kind != TOOL_SHELL)
        return ~signature_of_tool(use);
    /* Codex takes such a command for a patch, and writes a patch's item. */
    struct str command = command_of(use->input);
    return str_starts_with(command, CODEX_PATCH)
               ? ~signature_of_tool(&(struct tool_use){.name = CODEX_PATCH})
               : table_hash(command);
}

static struct call *find_signature(struct session *session, uint64_t signature)
{
    struct call *in_background = NULL;
    TABLE_FOR_EACH (call, call, &session->calls) {
        if (call->note == signature && !call->is_background)
            return call;
        if (call->note == signature && !in_background)
            in_background = call;
    }
    return in_background;
}

/* ---- Beginning ------------------------------------------------------------------------------- */

static void forget(struct rollout *rollout, struct script *script)
{
    table_remove(&rollout->tools.scripts, &script->entry);
    buf_free(&script->source);
    free(script);
}

void scripts_forget(struct rollout *rollout, bool is_all)
{
    TABLE_FOR_EACH (script, script, &rollout->tools.scripts) {
        if (is_all || !script->cell)
            forget(rollout, script);
    }
}

/* Where commands have items, those still tell of the calls. */
static void report_excess(struct rollout *rollout)
{
    if (!rollout->tools.records_commands)
        reader_error(rollout->session.reader, "a script has too many calls, so some are skipped");
}

bool script_count_computed(struct rollout *rollout, struct script *script)
{
    size_t limit = MAX_OF(MAX_COPIED_BYTES / (script->source.len + 1), MIN_COPIES);
    if (script->n_computed == limit)
        report_excess(rollout);
    return script->n_computed++ < limit;
}

static struct site open_site(struct rollout *rollout, const struct script *script,
                             const struct js_call *found, struct json argument)
{
    struct tool_use use = codex_use_of_name(NULL, STR(""), found->name);
    struct site site = {
        .is_command = use.kind == TOOL_SHELL,
        .is_poll = codex_is_poll(use.name),
        .is_literal = found->is_literal,
        .is_conditional = found->is_conditional,
        .process = json_get_int(argument, "session_id"),
    };
    struct site_id id;
    use.id = id_of_site(&id, script, script->n_sites);
    use.input = argument;
    use.text = use.kind == TOOL_PATCH ? json_str(argument) : STR("");
    use.program = site.is_literal ? STR("") : buf_str(&script->source);
    struct call *call = site.is_poll ? NULL : call_open(&rollout->session, &use);
    if (call)
        call->note = site.is_literal ? signature_of_call(&use) : signature_of_tool(&use);
    return site;
}

/* The script is a call itself only if it shows no other, or fails by its own fault. */
static struct call *open_itself(struct rollout *rollout, const struct script *script)
{
    struct tool_use use = {
        .id = script->entry.key, .name = STR("exec"), .program = buf_str(&script->source)};
    struct call *call = call_find(&rollout->session, use.id);
    if (!call && (call = call_open(&rollout->session, &use)))
        call->item->abi.time = script->started_at;
    return call;
}

void scripts_begin(struct rollout *rollout, struct str id, struct str source)
{
    struct tools *tools = &rollout->tools;
    struct reader *reader = rollout->session.reader;
    id = str_head(id, MAX_ID - 1);
    if (table_find(&tools->scripts, id))
        return;
    if (tools->scripts.n_entries == MAX_SCRIPTS)
        forget(rollout, (struct script *)tools->scripts.oldest);
    struct script *script = malloc(sizeof *script + MAX_SITES * sizeof *script->sites);
    if (script) {
        *script = (struct script){
            .started_at = rollout->session.time,
            .n_items = tools->n_items,
            .n_failed_items = tools->n_failed_items,
            .n_unexpected_commands = tools->n_unexpected_commands,
        };
        char *room = script->id;
        script->entry.key = str_keep(&room, ht_str_of(id));
        buf_put(&script->source, source);
    }
    if (!script || script->source.failed || !table_add(&tools->scripts, &script->entry)) {
        if (script)
            buf_free(&script->source);
        free(script);
        reader_error(reader, "out of memory");
        return;
    }

    struct buf *argument = &reader->workspace->scratch;
    struct js_scanner scanner;
    js_scanner_init(&scanner, source);
    for (struct js_call found; js_next_call(&scanner, &found, argument); script->n_sites++) {
        if (script->n_sites == MAX_SITES) {
            report_excess(rollout);
            break;
        }
        struct json list = json_parse(&reader->workspace->inner, buf_str(argument));
        found.is_literal &= json_exists(list);
        if (!found.is_literal && !script_count_computed(rollout, script))
            break;
        script->sites[script->n_sites] = open_site(rollout, script, &found, json_first(list));
    }
    script->is_parallel = scanner.is_parallel;
    script->names_exit_code = str_contains(source, STR("exit_code"));
    script->names_process = str_contains(source, STR(".session_id"));
    script->makes_json = str_contains(source, STR("JSON.stringify"));
    if (!script->n_sites)
        open_itself(rollout, script);
}

bool scripts_read_wait(struct rollout *rollout, struct str id, struct json arguments)
{
    struct json cell = json_get(arguments, "cell_id");
    struct str name = json_kind(cell) == JSON_STRING ? json_str(cell) : json_raw(cell);
    return name.len && intmap_set(&rollout->tools.waits, table_hash(id), table_hash(name) | 1);
}

/* ---- Items ----------------------------------------------------------------------------------- */

void scripts_read_item(struct rollout *rollout, const struct tool_use *use, struct outcome outcome,
                       int64_t started_at)
{
    struct session *session = &rollout->session;
    struct tools *tools = &rollout->tools;
    uint64_t signature = signature_of_call(use);
    struct call *call = find_signature(session, signature);
    if (!call && intmap_get(&tools->interrupted, signature) == ITEM_MAY_COME) {
        intmap_set(&tools->interrupted, signature, ITEM_HAS_COME);
        return;
    }
    if (!call) {
        struct call *stand_in = find_signature(session, signature_of_tool(use));
        if (stand_in)
            call_forget(session, stand_in);
        tools->n_unexpected_commands += !stand_in && use->kind == TOOL_SHELL;
        call = call_open(session, use);
    }
    if (!call)
        return;
    tools->n_items++;
    tools->n_failed_items += outcome_has_failed(&outcome);
    if (started_at)
        call->item->abi.time = started_at;
    call_close(session, call, outcome);
}

/* ---- Ending ---------------------------------------------------------------------------------- */

static void forget_sites(struct rollout *rollout, const struct script *script, size_t first)
{
    for (size_t i = first; i < script->n_sites; i++) {
        struct call *call = call_of_site(rollout, script, i);
        if (call)
            call_forget(&rollout->session, call);
    }
}

/* The site of the tool that the message names, else the first that may have failed. */
static size_t site_at_fault(struct rollout *rollout, const struct script *script,
                            struct str message)
{
    size_t first = script->n_sites;
    for (size_t i = 0; i < script->n_sites; i++) {
        const struct call *call = call_of_site(rollout, script, i);
        if (script->sites[i].is_poll
                ? str_starts_with(message, STR("write_stdin"))
                : call && str_starts_with(message, str_of(call->item->abi.name)))
            return i;
        first = call ? MIN_OF(first, i) : first;
    }
    return first;
}

/* A tool that fails throws its message, and the script stops there. */
static void blame(struct rollout *rollout, struct script *script, struct str message)
{
    struct session *session = &rollout->session;
    struct str kind = str_before(message, STR(":"));
    bool is_own = str_is_one_of(kind, "SyntaxError ReferenceError TypeError RangeError");
    bool is_told = !is_own && script->n_failed_items != rollout->tools.n_failed_items;
    size_t index = is_own || is_told ? script->n_sites : site_at_fault(rollout, script, message);
    struct result result = codex_result_of_header(message);
    result.outcome.is_error = true;
    result.outcome.n_bytes = message.len;

    struct site_id id;
    if (index < script->n_sites && script->sites[index].is_poll) {
        calls_take_poll(rollout, id_of_site(&id, script, index), 0, &result);
    } else if (!is_told) {
        struct call *call = index < script->n_sites ? call_of_site(rollout, script, index)
                                                    : open_itself(rollout, script);
        if (call)
            call_close(session, call, result.outcome);
    }
    if (str_equal(kind, STR("SyntaxError")) ||
        (!script->is_parallel && (is_told || (is_own && rollout->tools.records_commands))))
        forget_sites(rollout, script, 0);
    else if (!script->is_parallel)
        forget_sites(rollout, script, index);
}

/* Where commands have items, one that has none was never run, or still runs. */
static void end_site(struct rollout *rollout, struct script *script, size_t index,
                     struct outcome outcome)
{
    struct session *session = &rollout->session;
    struct tools *tools = &rollout->tools;
    const struct site *site = &script->sites[index];
    struct call *call = call_of_site(rollout, script, index);
    if (!call)
        return;
    bool awaits_item = tools->records_commands && site->is_command;
    bool has_items =
        tools->records_commands && (site->is_command || call->kind == TOOL_PATCH ||
                                    str_starts_with(str_of(call->item->abi.name), STR("mcp__")));
    /* A hook may rewrite a command, whose item is then not recognised. */
    bool was_rewritten =
        awaits_item && script->n_unexpected_commands != tools->n_unexpected_commands;
    script->n_unexpected_commands += was_rewritten;

    if (was_rewritten || (has_items && !outcome.is_error &&
                          (site->is_conditional || (awaits_item && !site->is_literal)))) {
        call_forget(session, call);
    } else if (awaits_item && !outcome.is_error) {
        call_continue(session, call, STR(""), outcome);
    } else {
        if (awaits_item)
            intmap_set(&tools->interrupted, call->note, ITEM_MAY_COME);
        call_close(session, call, outcome);
    }
}

static void end_script(struct rollout *rollout, struct script *script, struct outcome outcome)
{
    struct session *session = &rollout->session;
    /* What was printed cannot be shared out among several calls. */
    outcome.n_bytes = script->n_sites > 1 ? 0 : outcome.n_bytes;
    for (size_t i = 0; i < script->n_sites; i++)
        end_site(rollout, script, i, outcome);
    struct call *itself = call_find(session, script->entry.key);
    if (itself && script->n_items != rollout->tools.n_items)
        call_forget(session, itself);
    else if (itself)
        call_close(session, itself, outcome);
    forget(rollout, script);
}

static void yield(struct rollout *rollout, struct script *script, struct str cell)
{
    /* Cells are numbered anew each time that Codex starts. */
    uint64_t hash = table_hash(cell) | 1;
    TABLE_FOR_EACH (script, other, &rollout->tools.scripts) {
        if (other != script && other->cell == hash)
            forget(rollout, other);
    }
    script->cell = hash;
    for (size_t i = 0; i <= script->n_sites; i++) {
        struct call *call = i < script->n_sites ? call_of_site(rollout, script, i)
                                                : call_find(&rollout->session, script->entry.key);
        if (call)
            call_continue(&rollout->session, call, STR(""), (struct outcome){0});
    }
}

bool scripts_read_output(struct rollout *rollout, struct str id, struct json output)
{
    struct tools *tools = &rollout->tools;
    struct script *script = table_find(&tools->scripts, str_head(id, MAX_ID - 1));
    uint64_t cell = script ? 0 : intmap_get(&tools->waits, table_hash(id));
    TABLE_FOR_EACH (script, waiting, &tools->scripts)
        script = cell && waiting->cell == cell ? waiting : script;
    if (!script && !cell)
        return false;

    struct str first = codex_output_first_text(output);
    if (!script) {
        /* As with a poll, a wait is a call only for a failure that no other call has been given. */
        struct call *wait =
            str_starts_with(first, STR("Script failed"))
                ? call_open(&rollout->session, &(struct tool_use){.id = id, .name = STR("wait")})
                : NULL;
        if (wait)
            call_close(&rollout->session, wait, (struct outcome){.is_error = true});
        return true;
    }
    struct str status = str_before(first, STR("\n"));
    struct str error = script_read_printed(rollout, script, output);

    const struct str running = STR("Script running with cell ID ");
    if (str_starts_with(status, running)) {
        yield(rollout, script, str_skip(status, running.len));
        return true;
    }
    struct outcome outcome = {.n_bytes = codex_output_size(output)};
    if (str_starts_with(status, STR("Script failed")))
        blame(rollout, script, error);
    else
        outcome.is_error =
            str_starts_with(status, STR("Script terminated")) ||
            codex_result_of(&rollout->session.reader->workspace->inner, STR("exec"), first)
                .outcome.is_error;
    end_script(rollout, script, outcome);
    return true;
}
