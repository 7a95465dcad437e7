#include "rig.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

static void put_time(struct buf *out, const char *before, int64_t time)
{
    /* A record with no time is dated as it is read. */
    int64_t seconds = time / SECOND - T0;
    if (time && seconds >= 0 && seconds < 24 * 3600)
        buf_printf(out, "%s%gs", before, (double)(time - T0 * SECOND) / SECOND);
}

static void put_session(struct seen_items *items, const ht_item *item)
{
    const char *line =
        textf("= %.*s|%.*s|%.*s|%.*s|%.*s|%.*s|%.*s\n", STR_ARG(str_of(item->harness)),
              STR_ARG(str_of(item->adapter)), STR_ARG(str_of(item->session_key)),
              STR_ARG(str_of(item->session_id)), STR_ARG(str_of(item->session_title)),
              STR_ARG(str_of(item->session_cwd)), STR_ARG(str_of(item->model)));
    if (!str_equal(str_from(line), buf_str(&items->session)))
        buf_put(&items->text, str_from(line));
    buf_set(&items->session, str_from(line));
}

static void put_call(struct buf *out, const ht_item *item)
{
    buf_printf(out, " %.*s [", STR_ARG(str_of(item->action)));
    for (size_t i = 0; i < item->n_targets; i++)
        buf_printf(out, "%s%.*s", i ? " " : "", STR_ARG(str_of(item->targets[i])));
    buf_put_char(out, ']');
    if (item->outside_count)
        buf_printf(out, "+%" PRId64, item->outside_count);
    buf_printf(out, " %" PRId64 "B", item->result_bytes);
}

static void put_attribute(struct buf *out, const ht_item *item, const char *name, const char *label)
{
    for (const ht_attribute *a = item->attributes; a && a < item->attributes + item->n_attributes;
         a++) {
        if (!str_equal(str_of(a->name), str_from(name)))
            continue;
        if (a->type == HT_ATTRIBUTE_STRING)
            buf_printf(out, " %s=%.*s", label, STR_ARG(str_of(a->string)));
        else if (a->integer)
            buf_printf(out, " %s=%" PRId64, label, a->integer);
    }
}

static void put_origin(struct buf *out, const struct origin *origin)
{
    buf_printf(out, " (%.*s %.*s", STR_ARG(origin->began.len ? origin->began : STR("?")),
               STR_ARG(origin->folder.len ? origin->folder : STR("?")));
    LIST_FOR_EACH (folder, origin->others)
        buf_printf(out, " %.*s", STR_ARG(folder.len ? folder : STR("?")));
    buf_put_char(out, ')');
}

static bool on_item(void *context, struct item *item)
{
    struct seen_items *items = context;
    struct buf *out = &items->text;
    const ht_item *abi = &item->abi;
    struct str name = abi->kind == HT_ITEM_EXIT    ? STR("exit")
                      : abi->kind == HT_ITEM_FLUSH ? STR("flush")
                                                   : str_of(abi->name);
    bool is_turn_end = str_equal(name, STR("turn-end"));
    if ((is_turn_end && !(items->shows & TURN_ENDS)) ||
        (str_equal(name, STR("response")) && !(items->shows & RESPONSES)))
        return true;
    if (items->shows & SESSIONS)
        put_session(items, abi);

    buf_put(out, name);
    if (abi->kind == HT_ITEM_TOOL)
        put_call(out, abi);
    buf_printf(out, "%s%s%s", abi->flags & HT_ITEM_IS_ERROR ? " failed" : "",
               abi->flags & HT_ITEM_QUOTES_PROSE ? " prose" : "",
               abi->flags & HT_ITEM_OPT_OUT ? " opted-out" : "");
    put_attribute(out, abi, "process.exit.code", "exit");
    put_time(out, " ", abi->time);
    if (abi->end_time > abi->time)
        put_time(out, "-", abi->end_time);
    put_attribute(out, abi, "gen_ai.usage.input_tokens", "in");
    put_attribute(out, abi, "gen_ai.usage.output_tokens", "out");
    if (is_turn_end) {
        put_attribute(out, abi, "agent.duration_ms", "ms");
        put_attribute(out, abi, "error.type", "error");
    }
    if (items->shows & KEYS)
        buf_printf(out, " {%.*s < %.*s @ %.*s}", STR_ARG(str_of(abi->key)),
                   STR_ARG(str_of(abi->parent_key)), STR_ARG(str_of(abi->turn_key)));
    if (items->shows & ORIGINS)
        put_origin(out, &item->origin);
    LIST_FOR_EACH (path, items->shows & PATHS ? item->origin.paths : STR(""))
        buf_printf(out, " <%.*s>", STR_ARG(path));
    buf_printf(out, "%s%.*s\n", abi->text.len ? ": " : "", STR_ARG(str_of(abi->text)));
    return true;
}

static void on_error(void *context, const char *path, uint64_t line, const char *message)
{
    (void)path;
    buf_printf(&((struct seen_items *)context)->text, "! %" PRIu64 ": %s\n", line, message);
}

void collect_into(struct seen_items *items, unsigned shows)
{
    *items = (struct seen_items){.output = {items, on_item, on_error, NULL}, .shows = shows};
}

const char *take(struct seen_items *items)
{
    const char *text = textf("%.*s", STR_ARG(buf_str(&items->text)));
    buf_free(&items->text);
    return text;
}

void collect_end(struct seen_items *items)
{
    workspace_free(&items->workspace);
    buf_free(&items->text);
    buf_free(&items->session);
}

const char *json(const char *text)
{
    struct buf out = {0};
    for (; *text; text++)
        buf_put(&out, *text == '\''  ? STR("\"")
                      : *text == '`' ? STR("\\\"")
                                     : (struct str){text, 1});
    const char *converted = textf("%s", buf_cstr(&out));
    buf_free(&out);
    return converted;
}

static const char *take_last(struct seen_items *items)
{
    const char *text = take(items);
    collect_end(items);
    return text;
}

const char *items_of(unsigned shows, const char *records)
{
    struct seen_items items;
    collect_into(&items, shows);
    struct input *input = input_new(&items.workspace, &items.output,
                                    &(struct input_options){.name = "-", .is_pipe = true});
    input_feed(input, str_from(json(records)));
    input_finish(input);
    input_free(input);
    return take_last(&items);
}

const char *items_at(unsigned shows, const char *path)
{
    struct seen_items items;
    collect_into(&items, shows);
    input_read_all(&items.workspace, &items.output, path);
    return take_last(&items);
}

const char *write_records(const char *dir, const char *name, const char *records)
{
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++)
        mkdir(textf("%s/%.*s", dir, (int)(slash - name), name), 0700);
    return scratch_write(dir, name, json(records));
}

void append_records(const char *path, const char *records)
{
    FILE *file = fopen(path, "ae");
    MUST(file && fputs(json(records), file) >= 0 && fclose(file) == 0);
}

void set_file_age(const char *path, bool is_fresh)
{
    struct timespec time = {.tv_sec = is_fresh ? INT32_MAX : 0};
    MUST(utimensat(AT_FDCWD, path, (struct timespec[]){time, time}, 0) == 0);
}

enum read_status read_on(struct input *input)
{
    enum read_status status;
    while ((status = input_read(input)) == READ_MORE)
        continue;
    return status;
}

static void add_store(void *paths, const struct store *store)
{
    *(const char **)paths = textf("%s%s\n", *(const char **)paths, store->path);
}

const char *stores_of(const char *agent)
{
    const char *paths = "";
    source_find(str_from(agent))->list_stores(&(struct store_visitor){(void *)&paths, add_store});
    return paths;
}
