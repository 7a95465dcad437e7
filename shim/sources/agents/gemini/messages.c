/* Gemini's messages: which of them are real, and the turns that they make. */
#include "gemini.h"

#include "shim/sources/lineage.h"
#include "shim/sources/model/marks.h"
#include "shim/sources/model/prompt.h"
#include "shim/sources/model/times.h"

#include "base/path.h"

enum {
    MAX_INCLUDED_BYTES = 4096 /* past this, the rest count as one unknown folder */
};

bool gemini_is_new(struct gemini *gemini, struct str kind, struct str id)
{
    uint64_t hash = table_hash(kind) * 31 + table_hash(id);
    if (id.len && intmap_get(&gemini->seen, hash))
        return false;
    if (!intmap_set(&gemini->seen, hash, 1))
        reader_error(gemini->session.reader, "out of memory");
    return true;
}

void gemini_include(struct gemini *gemini, struct str folder)
{
    struct session *session = &gemini->session;
    if (str_equal(folder, buf_str(&session->folder)) ||
        list_has(buf_str(&gemini->included), folder))
        return;
    if (gemini->included.len < MAX_INCLUDED_BYTES)
        list_add(&gemini->included, folder);
    if (gemini->included.len >= MAX_INCLUDED_BYTES || gemini->included.failed)
        session_answer_for(session, STR(""));
}

static void read_workspace(struct gemini *gemini, struct str context)
{
    struct str list = str_between(context, STR("Workspace Directories:**\n"), STR("\n- "));
    while (list.len)
        gemini_include(gemini, str_after(str_split(&list, '\n'), STR("- ")));
}

/* ---- Turns ----------------------------------------------------------------------------------- */

static void end_turn(struct gemini *gemini)
{
    gemini->has_last_word = false;
    call_abandon_all(&gemini->session);
    turn_end(&gemini->session, (struct turn_end){});
}

static void emit_speech(struct gemini *gemini, struct str key, const struct speech *speech)
{
    struct session *session = &gemini->session;
    struct str text = buf_str(&speech->text);
    if (speech->kind != SPEECH_COMMAND && str_contains(text, STR("@"))) {
        LIST_FOR_EACH (folder, buf_str(&gemini->included))
            prompt_attach(session, folder);
    }
    if (speech->kind == SPEECH_STEERING && !gemini->has_last_word) {
        turn_interject(session, key, text);
        return;
    }
    end_turn(gemini);
    if (speech->kind != SPEECH_COMMAND) {
        turn_begin(session, key, text);
        return;
    }
    turn_leave(session);
    struct call *call = call_open(session, &(struct tool_use){.id = key,
                                                              .name = STR("run_shell_command"),
                                                              .kind = TOOL_SHELL,
                                                              .text = text});
    if (call)
        call_close(session, call, speech->outcome);
}

static void release(struct gemini *gemini, bool was_typed)
{
    struct held_speech *held = &gemini->held;
    struct session *session = &gemini->session;
    if (!held->is_held)
        return;
    held->is_held = false;
    session->reader->n_held--;
    if (!was_typed)
        return;
    struct moment now = session_set_moment(session, held->moment);
    emit_speech(gemini, buf_str(&held->key), &held->speech);
    session_set_moment(session, now);
}

void gemini_end_rewriting(struct gemini *gemini)
{
    release(gemini, !gemini->is_rewriting);
    gemini->is_rewriting = false;
}

void gemini_settle(struct gemini *gemini)
{
    release(gemini, !gemini->is_rewriting);
    if (gemini->has_last_word)
        end_turn(gemini);
}

static void read_user(struct gemini *gemini, struct json message, struct str id)
{
    struct held_speech *held = &gemini->held;
    struct session *session = &gemini->session;
    release(gemini, !gemini->is_rewriting);
    struct str text = gemini_first_text(json_get(message, "content"));
    gemini->asked_at = session->time;
    gemini->last_said = table_hash(text);
    /* Every history starts so. */
    if (str_starts_with(text, STR("<session_context>"))) {
        gemini->is_rewriting |= session->turn.key.len != 0;
        read_workspace(gemini, text);
    }
    if (session->is_subagent)
        return;
    gemini_read_speech(&held->speech, message);
    if (held->speech.kind == SPEECH_NONE)
        return;
    held->is_held = true;
    session->reader->n_held++;
    buf_set(&held->key, id);
    held->moment = session_moment(session);
}

/* ---- The model ------------------------------------------------------------------------------- */

/* Gemini answers a summary in the model's name, and writes both again with each later rewriting. */
static void read_made_up_answer(struct gemini *gemini, struct json message, struct str id)
{
    bool answers_summary = str_equal(gemini_first_text(json_get(message, "content")),
                                     STR("Got it. Thanks for the additional context!"));
    gemini->is_rewriting |= gemini->held.is_held || answers_summary;
    release(gemini, false);
    if (answers_summary && gemini->has_last_word)
        end_turn(gemini);
    struct str summary = {(const char *)&gemini->last_said, sizeof gemini->last_said};
    if (answers_summary && gemini_is_new(gemini, STR("summary"), summary))
        mark_compaction(&gemini->session, id);
}

static void read_tokens(struct gemini *gemini, struct json tokens, struct str id)
{
    if (!json_is_object(tokens) || !gemini_is_new(gemini, STR("tokens"), id))
        return;
    mark_response(
        &gemini->session, id,
        &(struct response){
            .started_at = gemini->asked_at,
            .usage =
                {
                    .input = token_count(tokens, "input") + token_count(tokens, "tool"),
                    .output = token_count(tokens, "output") + token_count(tokens, "thoughts"),
                    .cache_read = token_count(tokens, "cached"),
                },
        });
    gemini->asked_at = 0;
}

/* An answer is written again as it gains its tokens, its calls and their results. */
static void read_answer(struct gemini *gemini, struct json message, struct str id, bool is_new)
{
    struct session *session = &gemini->session;
    if (is_new) {
        release(gemini, true);
        gemini->is_rewriting = false;
        if (!session->turn.key.len)
            turn_begin_unprompted(session, id);
        gemini->has_last_word = gemini_first_text(json_get(message, "content")).len;
        session->turn.last_at = MAX_OF(session->turn.last_at, session->time);
    }
    if (json_get_str(message, "model").len)
        buf_set(&session->model, json_get_str(message, "model"));
    read_tokens(gemini, json_get(message, "tokens"), id);
    gemini_read_calls(gemini, message);
}

/* What Gemini makes up in the model's name has parts for content, and names no model. */
static bool is_made_up(struct json message)
{
    return json_kind(json_get(message, "content")) == JSON_ARRAY &&
           !json_is_set(json_get(message, "model")) && !json_is_set(json_get(message, "tokens")) &&
           !json_length(json_get(message, "toolCalls"));
}

/* ---- Notices --------------------------------------------------------------------------------- */

/* The text is "[API Error: MESSAGE]" and perhaps advice. MESSAGE may be the provider's JSON. */
static void read_error(struct gemini *gemini, struct str id, struct str text)
{
    struct session *session = &gemini->session;
    text = str_trim(str_after(text, STR(":")));
    text = str_head(text, text.len - str_after_last(text, STR("]")).len - (text.len != 0));
    struct str rest = str_skip(text, str_before(text, STR("{")).len);
    struct json error =
        json_get(json_parse_first(&session->reader->workspace->inner, &rest), "error");
    struct str message = json_get_str(error, "message");
    mark_error(session, id,
               (struct provider_error){
                   .code = json_get_str(error, "status"),
                   .status = json_get_int(error, "code"),
                   .message = message.len ? message : text,
               });
    end_turn(gemini);
}

/* `--session-file` forks a session. Its copies follow this notice, and are older. */
static void read_import(struct gemini *gemini, struct str parent)
{
    struct session *session = &gemini->session;
    struct buf path = {};
    path_put_normal(&path, buf_str(&session->folder), parent);
    session_fork(session, lineage_find(session->reader, buf_cstr(&path), STR("")));
    buf_free(&path);
    gemini->imported_at = session->time;
}

static void read_notice(struct gemini *gemini, struct str type, struct str id, struct str text)
{
    struct str imported = STR("Imported session from ");
    gemini_end_rewriting(gemini);
    if (str_equal(type, STR("error")) && str_starts_with(text, STR("[API Error"))) {
        read_error(gemini, id, text);
    } else if (str_equal(text, STR("Request cancelled."))) {
        mark_interrupt(&gemini->session, id);
        end_turn(gemini);
    } else if (str_starts_with(text, imported)) {
        read_import(gemini, str_skip(text, imported.len));
    }
}

void gemini_read_message(struct gemini *gemini, struct json message)
{
    struct session *session = &gemini->session;
    struct str id = json_get_str(message, "id"), type = json_get_str(message, "type");
    struct json content = json_get(message, "content");
    int64_t time = time_from_json(json_get(message, "timestamp"));
    if (time && time < gemini->imported_at)
        return;
    session_set_time(session, time);
    if (gemini->needs_parent)
        gemini_descend(session, gemini_first_text(content));
    gemini->needs_parent = false;

    bool is_new = gemini_is_new(gemini, STR("message"), id);
    bool is_models = str_equal(type, STR("gemini"));
    if (is_models && !is_made_up(message))
        read_answer(gemini, message, id, is_new);
    else if (is_new && is_models)
        read_made_up_answer(gemini, message, id);
    else if (is_new && str_equal(type, STR("user")))
        read_user(gemini, message, id);
    else if (is_new)
        read_notice(gemini, type, id, gemini_first_text(content));
}
