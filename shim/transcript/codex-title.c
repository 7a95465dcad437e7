#include "codex-title.h"

#include <sys/stat.h>

#include "path.h"
#include "text.h"

#include "base/file.h"

enum {
    MAX_INDEX_BYTES = 64 << 20
};

static void find_title(struct session *session, struct str index)
{
    while (index.len) {
        struct str line = str_split(&index, '\n');
        if (!str_contains(line, buf_str(&session->id)))
            continue;
        json_object *entry = parser_parse(&session->source->parser, line);
        struct str name = member_str(entry, "thread_name");
        if (name.len && str_equal(member_str(entry, "id"), buf_str(&session->id)))
            buf_set(&session->title, name);
        json_object_put(entry);
    }
}

void codex_update_title(struct session *session, off_t *index_size)
{
    struct str home = buf_str(&session->source->path);
    while (home.len && !is_one_of(path_name(home), "sessions archived_sessions"))
        home = path_parent(home);
    if (!home.len || !session->id.len)
        return;

    struct buf path = {0};
    struct buf index = {0};
    struct stat status;
    buf_printf(&path, "%.*s/session_index.jsonl", STR_ARG(path_parent(home)));
    if (buf_cstr(&path) && stat(path.data, &status) == 0 && status.st_size != *index_size &&
        file_read(path.data, MAX_INDEX_BYTES, &index) == 0) {
        *index_size = status.st_size;
        find_title(session, buf_str(&index));
    }
    buf_free(&index);
    buf_free(&path);
}
