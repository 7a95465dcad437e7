#include "home.h"

#include <fts.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "codex.h"
#include "shim/sources/lineage.h"
#include "shim/sources/model/times.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/utf8.h"

enum {
    MAX_INDEX_BYTES = 64 << 20
};

struct thread {
    struct table_entry entry; /* by ID */
    struct buf title;
    int64_t titled_at;
    struct buf paths; /* a list, since reverting a thread starts another file */
    char id[];
};

/* For a rollout that lies in no store, its own folder stands in. */
struct home {
    struct table_entry entry; /* by path */
    bool has_stores;
    struct table threads;
    int64_t listed_at;
    ino_t index_inode;
    off_t index_size;   /* when it was last read */
    off_t index_offset; /* of its first line that was not whole then */
    char path[];
};

struct homes {
    struct cache cache;
    struct table table;
};

static void clear_homes(struct cache *cache)
{
    struct table *homes = &((struct homes *)cache)->table;
    TABLE_FOR_EACH (home, home, homes) {
        TABLE_FOR_EACH (thread, thread, &home->threads) {
            buf_free(&thread->title);
            buf_free(&thread->paths);
            free(thread);
        }
        table_free(&home->threads);
        free(home);
    }
    table_free(homes);
}

/* Finds an entry, or adds one whose key lies at `key_offset`. NULL: out of memory. */
static void *entry_of(struct table *table, struct str key, size_t key_offset)
{
    struct table_entry *entry = table_find(table, key);
    if (entry || !(entry = calloc(1, key_offset + key.len + 1)))
        return entry;
    char *room = (char *)entry + key_offset;
    entry->key = str_keep(&room, ht_str_of(key));
    if (table_add(table, entry))
        return entry;
    free(entry);
    return NULL;
}

static struct thread *thread_of(struct home *home, struct str id)
{
    return entry_of(&home->threads, id, offsetof(struct thread, id));
}

/* The store that the input lies in, or nothing. */
static struct str store_of(const struct reader *reader)
{
    struct str store = path_parent(str_from(reader->path));
    while (store.len && !str_is_one_of(path_name(store), CODEX_STORE " " CODEX_ARCHIVE))
        store = path_parent(store);
    return store;
}

static struct home *home_of_input(struct reader *reader)
{
    struct str store = store_of(reader);
    struct homes *homes = workspace_cache(reader->workspace, sizeof *homes, clear_homes);
    struct str path = path_parent(store.len ? store : str_from(reader->path));
    struct home *home = homes ? entry_of(&homes->table, path, offsetof(struct home, path)) : NULL;
    if (home && store.len && !home->has_stores) {
        home->has_stores = true;
        home->listed_at = 0;
    }
    return home;
}

/* ---- Rollouts -------------------------------------------------------------------------------- */

/* Its name is rollout-TIME-THREAD.jsonl, where _ROLLOUT may follow the thread's ID. */
static void note_file(struct home *home, struct str path)
{
    struct str name = path_name(path);
    if (!str_starts_with(name, STR("rollout-")) ||
        !(str_ends_with(name, STR(".jsonl")) || str_ends_with(name, STR(".jsonl.zst"))))
        return;
    struct str ids = str_skip(name, strlen("rollout-2000-01-01T00-00-00-"));
    struct thread *thread = thread_of(home, str_before(str_before(ids, STR(".")), STR("_")));
    if (thread && !list_has(buf_str(&thread->paths), path))
        list_add(&thread->paths, path);
}

static void list_folder(struct home *home, struct str folder, const char *below, int max_level)
{
    struct buf path = {0};
    buf_printf(&path, "%.*s/%s", STR_ARG(folder), below);
    FTS *tree = buf_cstr(&path) ? fts_open((char *[]){path.data, NULL},
                                           FTS_LOGICAL | FTS_NOCHDIR | FTS_NOSTAT, NULL)
                                : NULL;
    for (FTSENT *entry; tree && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_D && entry->fts_level == max_level)
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP)
            note_file(home, str_from(entry->fts_path));
    }
    if (tree)
        fts_close(tree);
    buf_free(&path);
}

static void list_home(struct home *home)
{
    /* A store has a folder for each year, month and day. */
    constexpr int store_depth = 4;
    home->listed_at = clock_wall();
    TABLE_FOR_EACH (thread, thread, &home->threads)
        buf_clear(&thread->paths);
    list_folder(home, home->entry.key, "", 1);
    if (home->has_stores) {
        list_folder(home, home->entry.key, CODEX_STORE, store_depth);
        list_folder(home, home->entry.key, CODEX_ARCHIVE, store_depth);
    }
}

static struct str paths_of(const struct home *home, struct str id)
{
    const struct thread *thread = table_find(&home->threads, id);
    return thread && !thread->paths.failed ? buf_str(&thread->paths) : STR("");
}

/* A parent is older than its child, so a listing that is younger than the child has it. */
static void update_paths(struct home *home, const struct reader *reader, struct str id)
{
    bool has_moved = false;
    LIST_FOR_EACH (path, paths_of(home, id))
        has_moved |= access(path.data, F_OK) != 0;
    if (has_moved || !home->listed_at) {
        list_home(home);
        return;
    }

    struct stat status;
    bool is_new = !paths_of(home, id).len && stat(reader->path, &status) == 0 &&
                  status.st_ctim.tv_sec >= home->listed_at / SECOND &&
                  status.st_ctim.tv_sec <= clock_wall() / SECOND;
    if (is_new && status.st_ctim.tv_sec == home->listed_at / SECOND && !reader->may_wait)
        is_new = status.st_ctim.tv_nsec >= home->listed_at % SECOND;
    if (is_new)
        list_folder(home, path_parent(str_from(reader->path)), "", 1);
    if (is_new && !paths_of(home, id).len)
        list_home(home);
}

const struct item *home_find_link(struct reader *reader, struct str thread_id, struct str name)
{
    struct home *home = reader->path && thread_id.len ? home_of_input(reader) : NULL;
    if (!home)
        return NULL;
    update_paths(home, reader, thread_id);
    LIST_FOR_EACH (path, paths_of(home, thread_id)) {
        const struct item *link = lineage_find(reader, path.data, name);
        if (link)
            return link;
    }
    return NULL;
}

/* ---- Titles ---------------------------------------------------------------------------------- */

/* A thread that is renamed gets another line. */
static void read_titles(struct home *home, struct json_parser *parser, struct str lines)
{
    while (lines.len) {
        struct json entry = json_parse(parser, str_trim(utf8_skip_bom(str_split(&lines, '\n'))));
        struct thread *thread =
            json_exists(entry) ? thread_of(home, json_get_str(entry, "id")) : NULL;
        if (!thread)
            continue;
        buf_set(&thread->title, json_get_str(entry, "thread_name"));
        thread->titled_at = time_from_json(json_get(entry, "updated_at"));
    }
}

static void read_index(struct home *home, struct json_parser *parser, int fd)
{
    struct stat status;
    if (fstat(fd, &status) != 0 || status.st_size > MAX_INDEX_BYTES ||
        (status.st_ino == home->index_inode && status.st_size == home->index_size))
        return;
    if (status.st_ino != home->index_inode || status.st_size < home->index_size)
        home->index_offset = 0;

    struct buf text = {0};
    size_t len = (size_t)(status.st_size - home->index_offset);
    if (buf_reserve(&text, len) && pread(fd, text.data, len, home->index_offset) == (ssize_t)len) {
        read_titles(home, parser, (struct str){text.data, len});
        const char *last_newline = memrchr(text.data, '\n', len);
        home->index_offset += last_newline ? last_newline + 1 - text.data : 0;
        home->index_inode = status.st_ino;
        home->index_size = status.st_size;
    }
    buf_free(&text);
}

struct title home_find_title(struct reader *reader, struct str thread_id)
{
    /* A parent that is read for its child's sake emits nothing. */
    bool is_wanted = thread_id.len && !reader->workspace->generation && store_of(reader).len;
    struct home *home = is_wanted ? home_of_input(reader) : NULL;
    if (!home)
        return (struct title){};

    struct buf path = {0};
    buf_printf(&path, "%s/session_index.jsonl", home->path);
    int fd = buf_cstr(&path) ? file_open_regular(path.data) : -1;
    buf_free(&path);
    if (fd >= 0) {
        read_index(home, &reader->workspace->inner, fd);
        close(fd);
    }
    const struct thread *thread = table_find(&home->threads, thread_id);
    return thread && !thread->title.failed
               ? (struct title){buf_str(&thread->title), thread->titled_at}
               : (struct title){};
}
