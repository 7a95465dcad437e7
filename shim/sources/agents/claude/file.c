/* Claude Code's session files: which session, folder and turn each record belongs to. */
#include "history.h"
#include "launch.h"

#include "shim/sources/model/prompt.h"
#include "shim/sources/model/times.h"

#define ATTACHED_FILES "file already_read_file pdf_reference directory selected_lines_in_ide"

/* A fork gives its copies its own folder. The note of where a prompt was really typed follows the
 * prompt, so the prompt is held until a record of another kind. */
struct held_prompt {
    bool is_held;
    struct buf key;
    struct buf text;
    struct moment moment;
};

struct claude_file {
    struct threads threads;
    struct held_prompt prompt;
    /* A title can be written before the prompt that it tells of, whose folder decides its fate. */
    struct buf next_title;
    uint64_t inherited_title; /* its hash */
    bool has_custom_title;
    bool has_environment;
    struct history history;
};

static bool recognises(struct json record)
{
    struct str type = json_get_str(record, "type");
    return (type.len && json_get_str(record, "sessionId").len) ||
           json_exists(json_get(record, "leafUuid")) ||
           str_equal(type, STR("file-history-snapshot")) ||
           (str_is_one_of(type, "user assistant") && json_is_object(json_get(record, "message")));
}

/* ---- Titles ---------------------------------------------------------------------------------- */

static void read_title(struct claude_file *file, struct json record, bool is_custom)
{
    struct session *session = &file->threads.main.session;
    struct str title = json_get_str(record, is_custom ? "customTitle" : "aiTitle");
    struct str id = json_get_str(record, "sessionId");
    bool is_ours = (!id.len || !session->id.len || str_equal(id, buf_str(&session->id))) &&
                   table_hash(title) != file->inherited_title;
    if (title.len && is_ours && (is_custom || !file->has_custom_title)) {
        buf_set(&file->next_title, title);
        file->has_custom_title = is_custom;
    }
}

/* A session that follows on from another keeps its title, and repeats it now and then. This file
 * does not show the folder where that title was given, so it cannot have consent. */
static void disown_title(struct claude_file *file)
{
    struct buf *title = &file->threads.main.session.title;
    if (file->next_title.len || title->len)
        file->inherited_title =
            table_hash(buf_str(file->next_title.len ? &file->next_title : title));
    buf_free(&file->next_title);
    buf_free(title);
    file->has_custom_title = false;
}

/* ---- Prompts --------------------------------------------------------------------------------- */

static void hold_prompt(struct claude_file *file, struct str key, struct str text)
{
    struct session *session = &file->threads.main.session;
    file->prompt.is_held = true;
    buf_set(&file->prompt.key, key);
    buf_set(&file->prompt.text, text);
    file->prompt.moment = session_moment(session);
}

static void release_prompt(struct claude_file *file)
{
    struct held_prompt *prompt = &file->prompt;
    struct session *session = &file->threads.main.session;
    if (!prompt->is_held)
        return;
    struct moment now = session_set_moment(session, prompt->moment);
    turn_begin(session, buf_str(&prompt->key), buf_str(&prompt->text));
    session_set_moment(session, now);
    buf_free(&prompt->key);
    buf_free(&prompt->text);
    prompt->is_held = false;
}

/* A notice is queued when its task ends, and given to the model later. The first counts. */
static void read_notice(struct claude_file *file, struct str text, int64_t time)
{
    while ((text = str_after(text, STR("<task-notification>"))).len) {
        struct str notice = str_before(text, STR("</task-notification>"));
        struct str head = str_before(notice, STR("<result>"));
        claude_end_task(&file->threads, str_between(head, STR("<task-id>"), STR("</task-id>")),
                        str_between(head, STR("<status>"), STR("</status>")),
                        str_between(head, STR("<summary>"), STR("</summary>")), time);
        text = str_skip(text, notice.len);
    }
}

static void read_command_output(struct thread *thread, struct str output)
{
    struct session *session = &thread->session;
    struct call *call = call_find(session, STR(""));
    size_t n_bytes = str_between(output, STR("<bash-stdout>"), STR("</bash-stdout>")).len +
                     str_between(output, STR("<bash-stderr>"), STR("</bash-stderr>")).len;
    if (call)
        call_close(session, call, (struct outcome){.n_bytes = n_bytes});
    else
        thread->has_last_word = true;
}

/* Approving a plan may clear it too. */
static bool clears_context(struct json record, struct str prompt)
{
    return str_equal(str_split(&prompt, ' '), STR("/clear")) ||
           json_is_set(json_get(record, "planContent"));
}

static void read_user(struct claude_file *file, struct thread *thread, struct json record)
{
    struct session *session = &thread->session;
    if (claude_read_results(&file->threads, thread, record))
        return;
    struct json content = json_get(json_get(record, "message"), "content");
    struct buf *text = &session->reader->workspace->scratch;
    struct str key = json_get_str(record, "uuid");
    enum speech speech = claude_speech(record, content, text);
    if (speech == SPEECH_WAKE_UP)
        read_notice(file, claude_first_text(content), session->time);
    if (speech == SPEECH_NONE || session->is_subagent)
        return;
    if (speech == SPEECH_COMMAND_OUTPUT) {
        read_command_output(thread, claude_first_text(content));
        return;
    }
    thread_end_response(thread);
    if (speech == SPEECH_INTERRUPT)
        mark_interrupt(session, key);
    thread_end_turn(thread, (struct turn_end){0});
    if (speech == SPEECH_TYPED) {
        if (clears_context(record, buf_str(text)))
            disown_title(file);
        hold_prompt(file, key, buf_str(text));
    } else if (speech == SPEECH_WAKE_UP) {
        turn_begin_unprompted(session, key);
    } else if (speech == SPEECH_SHELL_COMMAND) {
        turn_leave(session);
        call_open(session, &(struct tool_use){
                               .name = STR("Bash"), .kind = TOOL_SHELL, .text = buf_str(text)});
    }
}

/* ---- Other records --------------------------------------------------------------------------- */

static void read_queued(struct claude_file *file, struct thread *thread, struct json record,
                        struct json queued)
{
    struct session *session = &thread->session;
    struct json content = json_get(queued, "prompt");
    struct buf *text = &session->reader->workspace->scratch;
    enum speech speech = claude_speech(queued, content, text);
    release_prompt(file);
    if (speech == SPEECH_WAKE_UP)
        read_notice(file, claude_first_text(content), session->time);
    else if (speech == SPEECH_TYPED && !session->is_subagent && !json_get_bool(record, "isMeta"))
        turn_interject(session, json_get_str(record, "uuid"), buf_str(text));
}

/* In a copy that nothing marks as one, this is the only sign of where the work was done. */
static void read_environment(struct claude_file *file, struct thread *thread, struct str folder)
{
    struct session *session = &thread->session;
    if (folder.len && session->copy != COPY_UNPLACED)
        session->copy = table_hash(folder) != thread->last_cwd ? COPY_PLACED : COPY_NONE;
    if (folder.len && !str_equal(folder, buf_str(&session->folder))) {
        bool is_beginning = !file->has_environment && !file->history.starts_midway;
        if (is_beginning || !session->is_copy)
            session_answer_for(session, folder);
        session_move(session, folder);
    }
    file->has_environment = true;
}

static void read_attachment(struct claude_file *file, struct thread *thread, struct json record)
{
    struct json attachment = json_get(record, "attachment");
    struct str type = json_get_str(attachment, "type");
    if (str_equal(type, STR("queued_command"))) {
        read_queued(file, thread, record, attachment);
    } else if (str_equal(type, STR("environment"))) {
        read_environment(file, thread,
                         json_get_str(json_get(attachment, "snapshot"), "workingDirectory"));
    } else if (file->prompt.is_held && str_is_one_of(type, ATTACHED_FILES)) {
        prompt_attach(&file->threads.main.session, JSON_ANY_STR(attachment, "filename", "path"));
    } else if (str_equal(type, STR("max_turns_reached"))) {
        release_prompt(file);
        thread_end_turn(thread, (struct turn_end){.error_type = STR("max_turns")});
    }
}

static void read_system(struct thread *thread, struct json record)
{
    struct session *session = &thread->session;
    struct str subtype = json_get_str(record, "subtype");
    if (str_equal(subtype, STR("turn_duration")))
        thread_end_turn(thread,
                        (struct turn_end){
                            .time = session->time,
                            .duration = duration_from_ms(json_get_int(record, "durationMs")),
                        });
    else if (str_equal(subtype, STR("compact_boundary")))
        mark_compaction(session, json_get_str(record, "uuid"));
    else if (str_equal(subtype, STR("stop_hook_summary")) ||
             (str_equal(subtype, STR("local_command")) && !thread->response_item &&
              session->turn.last_at == session->turn.started_at))
        thread->has_last_word = true;
}

static void read_progress(struct session *session, struct json record)
{
    struct str agent_id = json_get_str(json_get(record, "data"), "agentId");
    struct call *call =
        agent_id.len ? call_find(session, json_get_str(record, "parentToolUseID")) : NULL;
    if (call)
        session_link(session, agent_id, call->item);
}

static void read_queue_operation(struct claude_file *file, struct json record)
{
    int64_t time = time_from_json(json_get(record, "timestamp"));
    history_note_queue(&file->history, &file->threads.main.session, record, time);
    if (json_has(record, "operation", "enqueue"))
        read_notice(file, json_get_str(record, "content"), time);
}

/* ---- Sessions -------------------------------------------------------------------------------- */

static void open_file(void *state, struct reader *reader)
{
    struct claude_file *file = state;
    *file = (struct claude_file){0};
    threads_init(&file->threads, reader, false);
}

static void close_file(void *state)
{
    struct claude_file *file = state;
    threads_clear(&file->threads);
    buf_free(&file->next_title);
    buf_free(&file->prompt.key);
    buf_free(&file->prompt.text);
}

static void pause_file(void *state)
{
    release_prompt(state);
    threads_pause(&((struct claude_file *)state)->threads);
}

static void finish_file(void *state)
{
    release_prompt(state);
    threads_finish(&((struct claude_file *)state)->threads);
}

/* A new ID on a record that follows no other is another file, joined on. Otherwise the conversation
 * goes on under that ID, as a resumed one did in early versions. */
static void read_session_id(struct claude_file *file, struct json record)
{
    struct session *session = &file->threads.main.session;
    struct str id = json_get_str(record, "sessionId");
    if (!id.len || str_equal(id, buf_str(&session->id)))
        return;
    if (session->id.len && !JSON_ANY_STR(record, "parentUuid", "logicalParentUuid").len) {
        struct reader *reader = session->reader;
        finish_file(file);
        close_file(file);
        open_file(file, reader);
    } else if (session->has_begun && json_get_str(record, "cwd").len) {
        release_prompt(file);
        session_answer_for(session, json_get_str(record, "cwd"));
    }
    buf_set(&session->id, id);
}

static void read_envelope(struct thread *thread, struct json record, struct str cwd)
{
    struct session *session = &thread->session;
    if (cwd.len) {
        buf_set(&session->branch, json_get_str(record, "gitBranch"));
        buf_set(&session->version, json_get_str(record, "version"));
    }
    session_set_time(session, time_from_json(json_get(record, "timestamp")));
    if (session->is_subagent)
        session->is_copy = session->time < thread->launched_at;
}

/* These are the links of the conversation's chain. */
static void read_entry(struct claude_file *file, struct json record, struct str type)
{
    bool is_message = str_is_one_of(type, "user assistant");
    read_session_id(file, record);
    if (is_message || str_equal(type, STR("system")))
        release_prompt(file);
    struct thread *thread = json_get_bool(record, "isSidechain")
                                ? claude_subagent_of(&file->threads, record)
                                : &file->threads.main;
    if (!thread)
        return;
    struct str cwd = json_get_str(record, "cwd");
    /* A fork gives all its copies one `cwd`, so only a change of it overrules read_environment. */
    if (cwd.len && table_hash(cwd) != thread->last_cwd) {
        /* What is held belongs to the folder that is being left. */
        release_prompt(file);
        if (thread->has_last_word)
            thread_end_turn(thread, (struct turn_end){0});
        thread->last_cwd = table_hash(cwd);
        session_move(&thread->session, cwd);
    }
    read_envelope(thread, record, cwd);
    if (is_message && file->next_title.len && thread == &file->threads.main) {
        buf_set(&thread->session.title, buf_str(&file->next_title));
        buf_free(&file->next_title);
    }
    if (!thread->session.is_subagent &&
        (is_message || json_has(record, "subtype", "compact_boundary"))) {
        bool was_in_copies = !file->history.is_over;
        history_note(&file->history, &thread->session, record);
        if (was_in_copies && file->history.starts_midway)
            disown_title(file);
    }

    if (str_equal(type, STR("assistant")))
        claude_read_assistant(&file->threads, thread, record);
    else if (is_message)
        read_user(file, thread, record);
    else if (str_equal(type, STR("attachment")))
        read_attachment(file, thread, record);
    else if (str_equal(type, STR("system")))
        read_system(thread, record);
    else
        read_progress(&thread->session, record);
}

static void read_record(void *state, struct json record)
{
    struct claude_file *file = state;
    struct str type = json_get_str(record, "type");
    if (str_is_one_of(type, "assistant user attachment system progress"))
        read_entry(file, record, type);
    else if (str_equal(type, STR("queue-operation")))
        read_queue_operation(file, record);
    else if (str_is_one_of(type, "custom-title ai-title"))
        read_title(file, record, str_equal(type, STR("custom-title")));
}

/* Each record names its own folder. Only the note of where a fork's history was made is missed. */
static void lose(void *state, struct str line)
{
    struct claude_file *file = state;
    if (!file->has_environment && (str_contains(line, STR("\"type\":\"environment\"")) ||
                                   str_contains(line, STR("\"workingDirectory\":"))))
        session_answer_for(&file->threads.main.session, STR(""));
}

const struct record_format claude_file_format = {
    .state_size = sizeof(struct claude_file),
    .recognises = recognises,
    .open = open_file,
    .read = read_record,
    .close = close_file,
    .lose = lose,
    .pause = pause_file,
    .finish = finish_file,
};
