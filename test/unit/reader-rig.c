#include "reader-rig.h"

#include <inttypes.h>

#include "base/timestamp.h"

static struct str from_abi(ht_str s)
{
    return (struct str){s.data, s.len};
}

static void put_session(struct seen_items *items, const ht_item *item)
{
    const ht_str fields[] = {item->harness,    item->adapter,       item->session_key,
                             item->session_id, item->session_title, item->session_cwd,
                             item->model};
    struct buf line = {0};
    for (size_t i = 0; i < ARRAY_LEN(fields); i++)
        buf_printf(&line, "%s%.*s", i ? "|" : "= ", STR_ARG(fields[i]));
    if (!str_equal(buf_str(&line), buf_str(&items->session)))
        buf_printf(&items->text, "%.*s\n", STR_ARG(line));
    buf_free(&items->session);
    items->session = line;
}

static void put_time(struct buf *out, const char *prefix, int64_t time)
{
    if (time)
        buf_printf(out, "%s%.12gs", prefix, (double)(time - T0 * SECOND) / SECOND);
}

static void put_call(struct buf *out, const ht_item *item)
{
    buf_printf(out, " %.*s [", STR_ARG(item->action));
    for (size_t i = 0; i < item->n_targets; i++)
        buf_printf(out, "%s%.*s", i ? " " : "", STR_ARG(item->targets[i]));
    buf_put_char(out, ']');
    if (item->outside_count)
        buf_printf(out, "+%" PRId64, item->outside_count);
    buf_printf(out, " %" PRId64 "B%s", item->result_bytes,
               item->flags & HT_ITEM_IS_ERROR ? " failed" : "");
}

static bool put_item(void *context, ht_item *item)
{
    struct seen_items *items = context;
    struct buf *out = &items->text;
    if (items->with_sessions)
        put_session(items, item);
    if (item->kind == HT_ITEM_EXIT) {
        buf_put(out, STR("exit\n"));
        return true;
    }
    buf_printf(out, "%" PRId64 " %.*s", item->seq, STR_ARG(item->name));
    if (item->kind == HT_ITEM_TOOL)
        put_call(out, item);
    int64_t time = item->time ? item->time : timestamp_parse(from_abi(item->timestamp));
    put_time(out, " ", time);
    put_time(out, "-", time ? item->end_time : 0);
    buf_put(out, item->text.len ? STR(": ") : STR(""));
    for (size_t i = 0; i < item->text.len; i++)
        buf_put(out, item->text.data[i] ? (struct str){item->text.data + i, 1} : STR("<NUL>"));
    buf_put_char(out, '\n');
    return true;
}

static void put_error(void *context, const char *path, uint64_t line, const char *message)
{
    (void)path;
    buf_printf(&((struct seen_items *)context)->text, "! %" PRIu64 ": %s\n", line, message);
}

void collect_into(struct seen_items *items)
{
    *items = (struct seen_items){.output = {items, put_item, put_error}};
}

const char *take(struct seen_items *items)
{
    const char *text = textf("%.*s", STR_ARG(items->text));
    buf_free(&items->text);
    buf_free(&items->session);
    return text;
}

const char *json(const char *text)
{
    struct buf out = {0};
    for (; *text; text++)
        buf_put(&out, *text == '\''  ? STR("\"")
                      : *text == '`' ? STR("\\\"")
                                     : (struct str){text, 1});
    const char *kept = textf("%.*s", STR_ARG(out));
    buf_free(&out);
    return kept;
}

static const char *read_records(const char *path, const char *records, bool with_sessions)
{
    struct seen_items items;
    collect_into(&items);
    items.with_sessions = with_sessions;
    struct transcript *transcript = transcript_new(path, &items.output);
    MUST(transcript);
    transcript_feed(transcript, str_from(json(records)));
    transcript_finish(transcript);
    transcript_free(transcript);
    return take(&items);
}

const char *items_of(const char *records)
{
    return read_records("/t/s.jsonl", records, false);
}

const char *sessions_of(const char *path, const char *records)
{
    return read_records(path, records, true);
}

const char *items_at(const char *path)
{
    struct seen_items items;
    collect_into(&items);
    MUST(transcript_read_path(path, &items.output));
    return take(&items);
}

void crush_sql(sqlite3 *db, const char *sql)
{
    ck_assert_msg(sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK, "%s", sqlite3_errmsg(db));
}

sqlite3 *crush_create(const char *path)
{
    sqlite3 *db;
    MUST(sqlite3_open(path, &db) == SQLITE_OK);
    sqlite3_busy_timeout(db, PATIENCE / MILLISECOND);
    crush_sql(db, "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL;"
                  "CREATE TABLE sessions (id TEXT PRIMARY KEY, parent_session_id, title,"
                  "                       created_at, summary_message_id);"
                  "CREATE TABLE messages (id TEXT PRIMARY KEY, session_id, role, parts, model,"
                  "                       created_at);"
                  "INSERT INTO sessions VALUES ('s', NULL, 'Untitled Session', 1767225600, NULL)");
    return db;
}

void crush_put(sqlite3 *db, const char *id, const char *role, int64_t seconds, const char *parts)
{
    crush_sql(db, textf("INSERT INTO messages VALUES ('%s', 's', '%s', '[%s]', 'm', %" PRId64 ") "
                        "ON CONFLICT (id) DO UPDATE SET parts = excluded.parts",
                        id, role, json(parts), T0 + seconds));
}
