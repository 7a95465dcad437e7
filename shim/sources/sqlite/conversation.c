#include <inttypes.h>
#include <stdlib.h>

#include "schema.h"

enum {
    /* One that waits for nothing can be read again, should its session go on. */
    MAX_AT_REST = 32,
    /* One that waits has to be finished to make room, so there is far more room for those. */
    MAX_WAITING = 256,
};

struct launch {
    struct table_entry entry; /* by the ID of the session that it started */
    struct item *item;
    char id[];
};

static void run_out_of_memory(struct reader *reader)
{
    reader_error(reader, "out of memory");
    reader->is_stopped = true;
}

struct json row_parse(struct conversation *conversation, const struct row *row,
                      struct json_parser *parser, struct str text)
{
    struct reader *reader = conversation->session.reader;
    struct json value = json_parse(parser, text);
    if (!json_exists(value) && !reader->is_quiet)
        reader_error(reader, "%s row %" PRId64 ": malformed JSON: %s",
                     conversation->schema->messages, row->number, parser->error);
    return value;
}

void conversation_close_row(struct conversation *conversation, int64_t number)
{
    size_t n_kept = 0;
    for (size_t i = 0; i < conversation->n_open_rows; i++) {
        if (conversation->open_rows[i].number != number)
            conversation->open_rows[n_kept++] = conversation->open_rows[i];
    }
    conversation->n_open_rows = n_kept;
}

/* ---- Subagents ------------------------------------------------------------------------------- */

void conversation_link(struct conversation *conversation, struct str id, const struct item *item)
{
    if (conversation_launch(conversation, id))
        return;
    struct launch *launch = calloc(1, sizeof *launch + id.len + 1);
    if (launch && (launch->item = item_copy(item))) {
        char *room = launch->id;
        launch->entry.key = str_keep(&room, ht_str_of(id));
        if (table_add(&conversation->launches, &launch->entry))
            return;
        free(launch->item);
    }
    free(launch);
    run_out_of_memory(conversation->session.reader);
}

const struct item *conversation_launch(const struct conversation *conversation, struct str id)
{
    const struct launch *launch = table_find(&conversation->launches, id);
    return launch ? launch->item : nullptr;
}

void conversation_descend(struct session *session, struct conversation *parent,
                          const struct item *launch, struct str parent_id)
{
    struct item whole;
    if (parent && !launch) {
        whole = session_item(&parent->session, HT_ITEM_MARK, STR(""));
        launch = &whole;
    }
    session_descend(session, launch);
    if (parent) {
        buf_set(&session->title, buf_str(&parent->session.title));
        session->started_at = parent->session.started_at;
    } else {
        buf_set(&session->id, parent_id);
        session_set_key(session, parent_id);
    }
}

/* ---- The cache ------------------------------------------------------------------------------- */

bool conversation_is_waiting(const struct conversation *conversation)
{
    const struct session *session = &conversation->session;
    return conversation->n_open_rows || session->calls.n_entries ||
           (session->turn.is_open && !session->turn.has_prompt);
}

void conversation_finish(struct conversation *conversation)
{
    struct reader *reader = conversation->session.reader;
    reader->is_quiet = conversation->is_old;
    if (conversation->schema->finish)
        conversation->schema->finish(conversation);
    session_finish(&conversation->session);
    reader->is_quiet = false;
}

void conversation_rewind(struct conversation *conversation)
{
    if (conversation->schema->clear)
        conversation->schema->clear(conversation);
    memset(conversation->state, 0, conversation->schema->state_size);
    session_clear(&conversation->session);
    TABLE_FOR_EACH (launch, launch, &conversation->launches) {
        free(launch->item);
        free(launch);
    }
    table_free(&conversation->launches);
    conversation->launches = (struct table){};
    conversation->has_begun = false;
    conversation->last_row = conversation->read_to = 0;
    conversation->n_open_rows = 0;
}

void conversation_free(struct table *cache, struct conversation *conversation)
{
    conversation_rewind(conversation);
    table_remove(cache, &conversation->entry);
    free(conversation);
}

void conversation_evict(struct table *cache, struct conversation *conversation)
{
    conversation_finish(conversation);
    conversation_free(cache, conversation);
}

static void make_room(struct table *cache)
{
    struct conversation *least_used = nullptr, *longest_waiting = nullptr;
    size_t n_at_rest = 0, n_waiting = 0;
    TABLE_FOR_EACH (conversation, conversation, cache) {
        if (conversation->is_in_use)
            continue;
        if (!conversation_is_waiting(conversation)) {
            least_used = n_at_rest++ ? least_used : conversation;
        } else if (!n_waiting++ || conversation->last_row < longest_waiting->last_row) {
            longest_waiting = conversation;
        }
    }
    if (n_at_rest >= MAX_AT_REST)
        conversation_evict(cache, least_used);
    if (n_waiting >= MAX_WAITING)
        conversation_evict(cache, longest_waiting);
}

struct conversation *conversations_get(struct table *cache, struct reader *reader,
                                       const struct schema *schema, struct str id)
{
    struct conversation *conversation = table_find(cache, id);
    if (conversation) {
        table_touch(cache, &conversation->entry);
        return conversation;
    }
    make_room(cache);
    if ((conversation = calloc(1, sizeof *conversation + schema->state_size + id.len + 1))) {
        conversation->schema = schema;
        conversation->state = conversation + 1;
        conversation->is_old = true;
        char *room = (char *)conversation->state + schema->state_size;
        conversation->entry.key = str_keep(&room, ht_str_of(id));
        session_init(&conversation->session, reader, schema->agent);
        if (table_add(cache, &conversation->entry))
            return conversation;
    }
    free(conversation);
    run_out_of_memory(reader);
    return nullptr;
}
