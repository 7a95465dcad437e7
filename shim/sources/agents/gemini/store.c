/* What a chat's neighbours say of it. The store is laid out so:
 *
 *     projects.json
 *     tmp/PROJECT/.project_root
 *     tmp/PROJECT/chats/session-TIME-START_OF_ID.jsonl
 *     tmp/PROJECT/chats/PARENT_ID/SUBAGENT_ID.jsonl */
#include <dirent.h>

#include "gemini.h"

#include "shim/sources/lineage.h"

#include "base/file.h"
#include "base/path.h"
#include "base/sha256.h"
#include "base/utf8.h"

/* ---- The project's folder -------------------------------------------------------------------- */

static struct str project_of(struct str chat)
{
    struct str chats = path_parent(chat);
    if (!str_equal(path_name(chats), STR("chats")))
        chats = path_parent(chats);
    return str_equal(path_name(chats), STR("chats")) ? path_parent(chats) : STR("");
}

/* Empty if it cannot be read. */
static struct str read_file(struct buf *text, struct str folder, const char *name)
{
    struct buf path = {};
    buf_printf(&path, "%.*s/%s", STR_ARG(folder), name);
    bool is_read = buf_cstr(&path) && file_read_regular(path.data, JSON_MAX_BYTES, text) == 0;
    buf_free(&path);
    return is_read ? str_trim(utf8_skip_bom(buf_str(text))) : STR("");
}

static bool has_hash(struct str folder, struct str hash)
{
    uint8_t digest[SHA256_SIZE];
    char hex[2 * SHA256_SIZE];
    if (!sha256(folder, digest))
        return false;
    hex_write(hex, (struct str){(const char *)digest, sizeof digest});
    return str_equal(hash, (struct str){hex, sizeof hex});
}

void gemini_place(struct session *session, struct str hash, bool may_guess)
{
    struct reader *reader = session->reader;
    struct str project = project_of(str_from(reader->path));
    if (!project.len) {
        session_move(session, STR(""));
        return;
    }
    struct buf marker = {}, index = {};
    struct str guess = read_file(&marker, project, ".project_root");
    struct str folder = has_hash(guess, hash) ? guess : STR("");
    struct str list = folder.len
                          ? STR("")
                          : read_file(&index, path_parent(path_parent(project)), "projects.json");
    JSON_FOR_EACH (name, json_get(json_parse(&reader->workspace->inner, list), "projects")) {
        if (has_hash(json_name(name), hash))
            folder = json_name(name);
        else if (!guess.len && str_equal(json_str(name), path_name(project)))
            guess = json_name(name);
    }
    session_move(session, folder.len || !may_guess ? folder : guess);
    /* The file has been copied here, unless it is from Windows: there the store has the folder in
     * lower case, so no hash matches. */
    if (!folder.len && session->folder.len && !path_is_windows(guess))
        session_answer_for(session, STR(""));
    buf_free(&marker);
    buf_free(&index);
}

/* ---- A subagent's parent --------------------------------------------------------------------- */

/* A call names its subagent only once that has ended. Until then it is known by the task. */
static const struct item *launch_in(struct session *session, const char *path, struct str task)
{
    const struct str names[] = {buf_str(&session->id), task, STR("")};
    const struct item *launch = nullptr;
    for (size_t i = 0; !launch && i < ARRAY_LEN(names); i++)
        launch = lineage_find(session->reader, path, names[i]);
    return launch;
}

/* A session can have several files. Leaves in `best` the one that tells the most. */
static void find_parent(struct buf *best, struct session *session, struct str task)
{
    constexpr size_t id_length_in_name = 8;
    struct str ours = path_parent(str_from(session->reader->path));
    struct str id = path_name(ours), chats = path_parent(ours);
    struct buf path = {};
    buf_put(&path, chats);
    DIR *dir = chats.len && buf_cstr(&path) ? opendir(path.data) : nullptr;
    for (const struct dirent *entry; dir && (entry = readdir(dir));) {
        struct str name = str_from(entry->d_name);
        if (!str_starts_with(name, STR("session-")) ||
            !str_ends_with(str_before(name, STR(".json")), str_head(id, id_length_in_name)))
            continue;
        buf_clear(&path);
        buf_printf(&path, "%.*s/%s", STR_ARG(chats), entry->d_name);
        const struct item *launch = launch_in(session, buf_cstr(&path), task);
        if (launch && str_equal(str_of(launch->abi.session_id), id) &&
            (launch->abi.key.len || !best->len))
            buf_set(best, buf_str(&path));
    }
    if (dir)
        closedir(dir);
    buf_free(&path);
}

void gemini_descend(struct session *session, struct str task)
{
    struct buf path = {};
    find_parent(&path, session, task);
    buf_set(&session->scope, buf_str(&session->id));
    buf_put_char(&session->scope, '/');
    session_descend(session, path.len ? launch_in(session, buf_cstr(&path), task) : nullptr);
    buf_free(&path);
}
