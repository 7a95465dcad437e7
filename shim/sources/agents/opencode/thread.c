/* OpenCode's prompts, steps and turns, in either schema. */
#include "opencode.h"

#include "base/clock.h"
#include "base/path.h"
#include "shim/sources/model/prompt.h"

/* Version 2 stores what is typed during a turn when the step before it has ended. */
#define LONGEST_GAP_IN_TURN SECOND

void thread_begin(struct thread *thread, struct session *session, const struct thread_info *info)
{
    thread->session = session;
    thread->created_at = info->created_at;
    buf_set(&thread->directory, info->directory);
    buf_set(&session->version, info->version);
    buf_set(&session->id, info->id);
    session_set_key(session, info->id);
    session_set_time(session, info->created_at);
}

void thread_set_title(struct thread *thread, struct str title)
{
    if (!thread->session->is_subagent && !str_starts_with(title, STR("New session - ")))
        buf_set(&thread->session->title, title);
}

static void set_time(struct thread *thread, int64_t time)
{
    session_set_time(thread->session, time);
    thread->session->is_copy = time && time < thread->created_at;
}

void thread_set_time(struct thread *thread, struct json data)
{
    set_time(thread, time_from_json(json_get(json_get(data, "time"), "created")));
}

void thread_move(struct thread *thread, struct str folder)
{
    struct session *session = thread->session;
    struct str directory = buf_str(&thread->directory);
    if (session->is_copy) {
        if (!session->has_begun)
            session_move(session, directory);
        if (folder.len)
            session_answer_for(session, folder);
        thread->has_unplaced_copies &= !folder.len;
        return;
    }
    if (!session->has_begun && folder.len && directory.len && !str_equal(folder, directory))
        session_answer_for(session, directory);
    if (folder.len || !session->has_begun)
        session_move(session, folder.len ? folder : directory);
    if (thread->has_unplaced_copies)
        session_answer_for(session, STR(""));
}

void thread_free(struct thread *thread)
{
    if (thread->prompts.len)
        thread->session->reader->n_held--;
    buf_free(&thread->directory);
    buf_free(&thread->step_id);
    buf_free(&thread->prompts);
    buf_free(&thread->attached);
    buf_free(&thread->call_id);
}

/* ---- Prompts --------------------------------------------------------------------------------- */

/* It precedes the three strings. */
struct held_prompt {
    int64_t time;
    size_t id_len;
    size_t text_len;
    size_t attached_len;
};

void thread_attach(struct thread *thread, struct str uri)
{
    if (thread->session->is_subagent || thread->session->is_copy ||
        !str_starts_with(uri, STR("file:")))
        return;
    struct buf path = {};
    list_add(&thread->attached, str_equal(uri, UNKNOWN_FILE)
                                    ? STR("")
                                    : path_of_uri(&path, str_before(uri, STR("?"))));
    thread->prompts.failed |= path.failed || thread->attached.failed;
    buf_free(&path);
}

void thread_hold_prompt(struct thread *thread, struct str id, struct str text)
{
    if (thread->session->is_subagent || thread->session->is_copy)
        return;
    struct held_prompt prompt = {thread->session->time, id.len, text.len, thread->attached.len};
    bool is_first = !thread->prompts.len;
    buf_put(&thread->prompts, (struct str){(const char *)&prompt, sizeof prompt});
    buf_put(&thread->prompts, id);
    buf_put(&thread->prompts, text);
    buf_put(&thread->prompts, buf_str(&thread->attached));
    buf_free(&thread->attached);
    thread->session->reader->n_held += is_first && thread->prompts.len;
}

static void emit_prompts(struct thread *thread)
{
    struct session *session = thread->session;
    int64_t now = session->time;
    if (thread->prompts.failed)
        reader_error(session->reader, "out of memory");
    for (struct str rest = buf_str(&thread->prompts); rest.len && !thread->prompts.failed;) {
        struct held_prompt prompt;
        memcpy(&prompt, rest.data, sizeof prompt);
        struct str id = str_head(str_skip(rest, sizeof prompt), prompt.id_len);
        struct str text = str_head(str_skip(rest, sizeof prompt + id.len), prompt.text_len);
        rest = str_skip(rest, sizeof prompt + id.len + text.len);
        LIST_FOR_EACH (path, str_head(rest, prompt.attached_len)) {
            if (path.len)
                prompt_attach(session, path);
            else
                prompt_attach_unknown(session);
        }
        rest = str_skip(rest, prompt.attached_len);
        set_time(thread, prompt.time);
        if (prompt.time - LONGEST_GAP_IN_TURN <= thread->step_completed_at)
            turn_interject(session, id, text);
        else
            turn_begin(session, id, text);
    }
    set_time(thread, now);
    session->reader->n_held -= thread->prompts.len != 0;
    buf_free(&thread->prompts);
}

void thread_release_prompts(struct thread *thread)
{
    if (!thread->step_id.len || thread->step_completed_at)
        thread_finish(thread);
}

void thread_finish(struct thread *thread)
{
    if (!thread->prompts.len && !thread->prompts.failed)
        return;
    thread_move(thread, STR(""));
    emit_prompts(thread);
}

/* ---- Steps ----------------------------------------------------------------------------------- */

enum row_status step_begin(struct thread *thread, const struct step *step, bool is_reread)
{
    struct session *session = thread->session;
    if (is_reread && str_equal(step->id, buf_str(&thread->step_id)))
        return ROW_DONE;
    if (is_reread)
        return step->completed_at ? ROW_REPLAY : ROW_OPEN;

    thread_move(thread, step->folder);
    if (!thread->is_user_command) {
        buf_set(&session->model, step->model);
        session_set_provider(session, step->provider);
    }
    emit_prompts(thread);
    buf_set(&thread->step_id, step->id);
    thread->step_completed_at = 0;
    if (!session->turn.is_open && (step->is_summary || thread->is_user_command))
        turn_leave(session);
    else if (!session->turn.is_open)
        turn_begin_unprompted(session, step->id);
    thread->is_user_command = false;
    return ROW_DONE;
}

struct usage opencode_usage(struct json tokens)
{
    struct json cache = json_get(tokens, "cache");
    struct usage usage = {.cache_read = token_count(cache, "read"),
                          .cache_write = token_count(cache, "write")};
    usage.input = token_count(tokens, "input") + usage.cache_read + usage.cache_write;
    usage.output = token_count(tokens, "output");
    /* Earlier versions counted reasoning within the output, which shows in the total. */
    if (token_count(tokens, "total") != usage.input + usage.output)
        usage.output += token_count(tokens, "reasoning");
    return usage;
}

static void emit_response(struct session *session, const struct step *step, int64_t started_at)
{
    struct response response = {started_at, step->streamed_at, opencode_usage(step->tokens)};
    bool has_failed = (step->has_error || step->is_aborted) && !step->has_calls;
    if (response.usage.input || response.usage.output || !(has_failed || step->is_without_model))
        mark_response(session, step->id, &response);
}

enum row_status step_end(struct thread *thread, const struct step *step)
{
    struct session *session = thread->session;
    if (!step->completed_at)
        return ROW_OPEN;
    int64_t started_at = session->time;
    thread->step_completed_at = step->completed_at;
    session_set_time(session, step->completed_at);
    call_abandon_foreground(session);
    emit_response(session, step, started_at);

    if (step->is_aborted) {
        mark_interrupt(session, step->id);
    } else if (step->has_error) {
        mark_error(session, step->id, step->error);
    } else if (step->is_summary) {
        /* A turn that it interrupted goes on. */
        mark_compaction(session, step->compaction_id);
        return ROW_DONE;
    } else if (step->has_calls || !step->finish.len ||
               str_is_one_of(step->finish, "tool-calls unknown")) {
        return ROW_DONE;
    }
    thread->replays_prompt = false;
    turn_end(session, (struct turn_end){.time = step->completed_at});
    /* After an interrupt or an error, no step may follow for what was typed meanwhile. */
    if (step->is_aborted || step->has_error)
        emit_prompts(thread);
    return ROW_DONE;
}
