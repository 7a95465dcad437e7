/* What `opencode export` prints: one session's `info`, and its `messages`. */
#include "opencode.h"

struct export {
    struct reader *reader;
};

static bool recognises(struct json record)
{
    return json_kind(json_get(record, "messages")) == JSON_ARRAY &&
           str_starts_with(json_get_str(json_get(record, "info"), "id"), STR("ses"));
}

/* In version 2 the session names only its present folder. */
static struct str first_folder(struct json document, int64_t created_at)
{
    JSON_FOR_EACH (message, json_get(document, "messages")) {
        if (json_has(message, "type", "location-switched") &&
            time_from_json(json_get(json_get(message, "time"), "created")) >= created_at)
            return opencode_folder_before(message);
    }
    struct json info = json_get(document, "info");
    struct json location = json_get(info, "location");
    return json_get_str(json_exists(location) ? location : info, "directory");
}

static void read_message(struct thread *thread, struct json entry)
{
    struct json info = json_get(entry, "info");
    struct message message = {.type = json_get_str(entry, "type"),
                              .parts = json_get(entry, "parts")};
    message.data = json_exists(info) ? info : entry;
    message.id = json_get_str(message.data, "id");
    if (json_exists(info))
        opencode_read_v1(thread, &message);
    else
        opencode_read_v2(thread, &message);
}

static void read_document(void *state, struct json document)
{
    if (!recognises(document))
        return;
    struct json info = json_get(document, "info");
    int64_t created_at = time_from_json(json_get(json_get(info, "time"), "created"));
    struct session session;
    struct thread thread = {};
    session_init(&session, ((struct export *)state)->reader, OPENCODE);
    thread_begin(&thread, &session,
                 &(struct thread_info){json_get_str(info, "id"), first_folder(document, created_at),
                                       json_get_str(info, "version"), created_at});
    /* Neither a subagent's parent nor a fork's is in the document. */
    struct str parent_id = json_get_str(info, "parentID");
    if (parent_id.len)
        conversation_descend(&session, nullptr, nullptr, parent_id);
    if (json_is_set(json_get(info, "fork")))
        session_fork(&session, nullptr);
    thread_set_title(&thread, json_get_str(info, "title"));

    JSON_FOR_EACH (entry, json_get(document, "messages"))
        read_message(&thread, entry);
    thread_finish(&thread);
    session_finish(&session);
    thread_free(&thread);
    session_clear(&session);
}

static void open_export(void *state, struct reader *reader)
{
    ((struct export *)state)->reader = reader;
}

static void close_export(void *)
{
}

const struct record_format opencode_export = {
    .state_size = sizeof(struct export),
    .is_document = true,
    .recognises = recognises,
    .open = open_export,
    .read = read_document,
    .close = close_export,
};
