#include "session.h"

#include "call.h"
#include "marks.h"

#include "base/clock.h"

/* Past this many bytes of folders, the list says only that some are unknown. */
enum {
    MAX_FOLDER_LIST = 16 * 1024
};

#define SESSION_BUFS(s)                                                                         \
    {&(s)->id,       &(s)->model,       &(s)->provider,        &(s)->version, &(s)->branch,     \
     &(s)->revision, &(s)->repository,  &(s)->scope,           &(s)->key,     &(s)->title,      \
     &(s)->began,    &(s)->folder,      &(s)->others,          &(s)->visited, &(s)->parent_key, \
     &(s)->turn.key, &(s)->turn.folder, &(s)->turn.error_type, &(s)->doubts,  &(s)->lasting,    \
     &(s)->attached}

void session_init(struct session *session, struct reader *reader, const char *agent)
{
    *session = (struct session){.reader = reader, .agent = agent};
}

void session_clear(struct session *session)
{
    struct buf *const bufs[] = SESSION_BUFS(session);
    for (size_t i = 0; i < ARRAY_LEN(bufs); i++)
        buf_free(bufs[i]);
    TABLE_FOR_EACH (call, call, &session->calls)
        call_forget(session, call);
    table_free(&session->calls);
    intmap_free(&session->call_times);
    session->reader->n_held -= session->turn.is_open && !session->turn.has_prompt;
    session_init(session, session->reader, session->agent);
}

void session_finish(struct session *session)
{
    TABLE_FOR_EACH (call, call, &session->calls) {
        call->item->is_unfinished = true;
        call_abandon(session, call);
    }
    if (!session->turn.has_prompt)
        turn_end(session, (struct turn_end){.is_unfinished = true});
}

static void link_session(struct session *session)
{
    if (!session->reader->output->link)
        return;
    struct item item = session_item(session, HT_ITEM_MARK, STR(""));
    session_link(session, STR(""), &item);
}

void session_set_key(struct session *session, struct str name)
{
    buf_set(&session->key, str_from(session->agent));
    buf_put_char(&session->key, ':');
    buf_put(&session->key, name);
    link_session(session);
}

void session_set_repository(struct session *session, struct str remote)
{
    struct str scheme = str_before(remote, STR("://"));
    bool is_url = scheme.len < remote.len;
    struct str rest = is_url ? str_skip(remote, scheme.len + strlen("://")) : remote;
    /* A password may hold any character, so all goes up to the last "@". */
    if (str_contains(rest, STR("@")))
        rest = str_after_last(rest, STR("@"));
    rest = str_before(str_before(rest, STR("?")), STR("#"));
    rest.len -= str_ends_with(rest, STR("/"));
    rest.len -= str_ends_with(rest, STR(".git")) ? strlen(".git") : 0;

    /* Git takes HOST:PATH for SSH, and anything else for a folder, which has no address. */
    struct str host = str_before(rest, STR(":"));
    buf_clear(&session->repository);
    if (is_url && !str_equal(scheme, STR("file")))
        buf_printf(&session->repository, "%.*s://%.*s", STR_ARG(scheme), STR_ARG(rest));
    else if (!is_url && host.len > 1 && host.len < rest.len && !str_contains(host, STR("/")))
        buf_printf(&session->repository, "ssh://%.*s/%.*s", STR_ARG(host),
                   STR_ARG(str_skip(rest, host.len + 1)));
}

void session_set_provider(struct session *session, struct str name)
{
    /* Those that OpenTelemetry's conventions name otherwise. */
    static const struct {
        const char *names;
        const char *convention;
    } providers[] = {
        {"amazon-bedrock bedrock", "aws.bedrock"},
        {"azure azure-openai-responses", "azure.ai.openai"},
        {"google gemini google-gemini-cli", "gcp.gemini"},
        {"google-vertex vertexai", "gcp.vertex_ai"},
        {"mistral", "mistral_ai"},
        {"openai-codex", "openai"},
        {"xai", "x_ai"},
    };
    for (size_t i = 0; i < ARRAY_LEN(providers); i++) {
        if (str_is_one_of(name, providers[i].names))
            name = str_from(providers[i].convention);
    }
    buf_set(&session->provider, name);
}

void session_set_time(struct session *session, int64_t time)
{
    if (time && !session->is_dated)
        session->started_at = time;
    session->is_dated |= time != 0;
    if (time)
        session->time = time;
    else if (!session->is_dated)
        session->time = clock_wall();
}

struct moment session_moment(const struct session *session)
{
    return (struct moment){session->time, session->reader->position, session->is_dated};
}

struct moment session_set_moment(struct session *session, struct moment moment)
{
    struct moment before = session_moment(session);
    session->time = moment.time;
    session->reader->position = moment.position;
    session->is_dated = moment.is_dated;
    return before;
}

/* ---- Where the work is done ------------------------------------------------------------------ */

static void add_folder(struct buf *list, struct str folder)
{
    if (list->len + folder.len > MAX_FOLDER_LIST)
        folder = STR("");
    if (!list_has(buf_str(list), folder))
        list_add(list, folder);
}

static void join_others(struct session *session)
{
    buf_set(&session->others, buf_str(&session->lasting));
    buf_put(&session->others, buf_str(&session->doubts));
}

void session_move(struct session *session, struct str folder)
{
    if (session->doubts.len) {
        buf_clear(&session->doubts);
        join_others(session);
    }
    if (session->has_begun && str_equal(folder, buf_str(&session->folder)))
        return;
    if (!session->has_begun && session->began.len)
        session_answer_for(session, folder);
    else if (!session->has_begun)
        buf_set(&session->began, folder);
    session->has_begun = true;
    buf_set(&session->folder, folder);
    add_folder(&session->visited, folder);
    link_session(session);
}

void session_move_among(struct session *session, struct str folders)
{
    session_move(session, str_split(&folders, '\0'));
    if (!folders.len)
        return;
    buf_set(&session->doubts, folders);
    join_others(session);
    LIST_FOR_EACH (folder, folders)
        add_folder(&session->visited, folder);
    link_session(session);
}

void session_get_folders(const struct session *session, struct buf *folders)
{
    buf_clear(folders);
    list_add(folders, buf_str(&session->folder));
    buf_put(folders, buf_str(&session->doubts));
}

void session_visit(struct session *session, struct str path)
{
    add_folder(&session->visited, path);
}

void session_answer_for(struct session *session, struct str folder)
{
    if (folder.len && str_equal(folder, buf_str(&session->began)))
        return;
    add_folder(&session->lasting, folder);
    join_others(session);
    link_session(session);
}

static void answer_for_all(struct session *session, struct str folders)
{
    LIST_FOR_EACH (folder, folders)
        session_answer_for(session, folder);
}

void session_fork(struct session *session, const struct item *parent)
{
    session_answer_for(session, parent ? parent->origin.began : STR(""));
    if (parent)
        answer_for_all(session, parent->origin.others);
}

void session_descend(struct session *session, const struct item *launch)
{
    session->is_subagent = true;
    if (launch && launch->origin.began.len) {
        if (session->has_begun)
            add_folder(&session->lasting, buf_str(&session->began));
        join_others(session);
        buf_set(&session->began, launch->origin.began);
    }
    session_fork(session, launch);
    if (!launch)
        return;
    buf_set(&session->key, str_of(launch->abi.session_key));
    buf_set(&session->id, str_of(launch->abi.session_id));
    if (!session->has_begun)
        buf_set(&session->folder, launch->origin.folder);
    if (launch->abi.key.len) {
        buf_set(&session->parent_key, str_of(launch->abi.key));
        buf_set(&session->turn.key, str_of(launch->abi.turn_key));
        session_answer_for(session, launch->origin.folder);
    } else {
        /* It may have been launched anywhere that its parent has been. */
        answer_for_all(session, launch->origin.visited);
    }
    link_session(session);
}

void session_link(struct session *session, struct str name, const struct item *launch)
{
    const struct output *output = session->reader->output;
    if (output->link)
        output->link(output->context, name, launch);
}

/* ---- Items ----------------------------------------------------------------------------------- */

/* Consent and identity hang on these strings, so nothing is emitted once one is incomplete. */
static void check_memory(struct session *session)
{
    const struct buf *const bufs[] = SESSION_BUFS(session);
    bool failed = session->reader->workspace->text.failed;
    for (size_t i = 0; i < ARRAY_LEN(bufs); i++)
        failed |= bufs[i]->failed;
    if (failed && !session->reader->is_stopped)
        reader_error(session->reader, "out of memory");
    session->reader->is_stopped |= failed;
}

struct item session_item(struct session *session, uint32_t kind, struct str name)
{
    struct workspace *workspace = session->reader->workspace;
    struct buf *text = &workspace->text;
    buf_set(text, name.len ? buf_str(&session->scope) : STR(""));
    buf_put(text, name);
    size_t key_len = text->len;
    if (!session->key.len) {
        buf_put(text, str_from(session->agent));
        buf_put_char(text, ':');
        buf_put(text, buf_str(&session->id));
    }
    check_memory(session);

    struct item item = {
        .abi =
            {
                .size = sizeof item.abi,
                .kind = kind,
                .adapter = ht_str_of(str_from(session->agent)),
                .session_key = ht_str_of(session->key.len ? buf_str(&session->key)
                                                          : str_skip(buf_str(text), key_len)),
                .session_id = ht_str_of(buf_str(&session->id)),
                .session_title = ht_str_of(buf_str(&session->title)),
                .session_cwd = ht_str_of(buf_str(&session->began)),
                .model = ht_str_of(buf_str(&session->model)),
                .session_started_at = session->started_at,
                .seq = session->seq,
                .time = session->time,
                /* A known end lets the span go at once. */
                .end_time = session->time,
                .key = ht_str_of(str_head(buf_str(text), key_len)),
                .parent_key = ht_str_of(buf_str(&session->parent_key)),
                .turn_key = ht_str_of(buf_str(&session->turn.key)),
                .attributes = workspace->attributes,
            },
        .origin =
            {
                .began = buf_str(&session->began),
                .folder = buf_str(&session->folder),
                .others = buf_str(&session->others),
                .visited = buf_str(&session->visited),
                .has_later_title = session->titled_at > session->time,
                .copy = session->copy,
            },
        .position = session->reader->position,
        .is_copy = session->is_copy,
    };
    item_add_string(&item, "agent.version", buf_str(&session->version));
    item_add_string(&item, "vcs.ref.head.name", buf_str(&session->branch));
    item_add_string(&item, "vcs.ref.head.revision", buf_str(&session->revision));
    item_add_string(&item, "vcs.repository.url.full", buf_str(&session->repository));
    return item;
}

void session_emit(struct session *session, struct item *item)
{
    struct turn *turn = &session->turn;
    if (turn->is_open && str_equal(str_of(item->abi.turn_key), buf_str(&turn->key))) {
        turn->last_at = MAX_OF(turn->last_at, item_completed_at(item));
        turn->position = MAX_OF(turn->position, item->position);
        buf_set(&turn->folder, item->origin.folder);
    }
    reader_emit(session->reader, item);
}

void session_set_end(const struct session *session, struct item *item, int64_t end_time)
{
    item->abi.end_time = MAX_OF(end_time, item->abi.time);
    /* A saved stream that dates nothing takes no time to read, which says nothing of its work. */
    if (end_time && (session->is_dated || !session->reader->path))
        item_add_integer(item, "agent.duration_ms",
                         (item->abi.end_time - item->abi.time) / MILLISECOND);
}
