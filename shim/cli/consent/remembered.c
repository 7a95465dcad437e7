#include "remembered.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "shim/cli/run/state.h"

#include "base/file.h"
#include "base/utf8.h"

enum {
    MAX_BYTES = 16 << 20
};

void folder_list_read(struct folder_list *list, const char *name, struct buf *lines)
{
    struct buf *path = &list->path, text = {};
    intmap_free(&list->lines);
    if (!path->len && state_put_root(path))
        buf_printf(path, "/%s", name);
    if (buf_cstr(path) && file_read_regular(path->data, MAX_BYTES, &text) == 0)
        buf_put(lines, utf8_skip_bom(buf_str(&text)));
    if (lines->len && !str_ends_with(buf_str(lines), STR("\n")))
        buf_put_char(lines, '\n');
    buf_put(lines, buf_str(&list->unsaved));
    lines->failed |= text.failed || path->failed || list->unsaved.failed;
    buf_free(&text);
}

struct listed_folder folder_list_next(struct str *lines)
{
    struct str line = str_before(str_split(lines, '\n'), STR("\r"));
    struct str digits = str_trim(str_after_last(line, STR("\t")));
    if (!digits.len)
        return (struct listed_folder){line, 0};
    struct listed_folder folder = {str_head(line, (size_t)(digits.data - line.data) - 1), 0};
    for (size_t i = 0; i < digits.len; i++)
        folder.identity = folder.identity << 4 | (ascii_hex_value(digits.data[i]) & 15);
    return folder;
}

/* It is one write, so that commands that run together lose nothing. An editor may have left the
 * last line open. */
static bool append(char *path, struct str line)
{
    file_make_parents(path);
    int fd = open(path, O_RDWR | O_APPEND | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0600);
    if (fd < 0)
        return false;
    char last;
    bool is_open = pread(fd, &last, 1, lseek(fd, 0, SEEK_END) - 1) == 1 && last != '\n';
    bool is_done = dprintf(fd, "%s%.*s", is_open ? "\n" : "", STR_ARG(line)) > 0;
    return close(fd) == 0 && is_done;
}

bool folder_list_add(struct folder_list *list, struct listed_folder folder)
{
    if (str_contains(folder.path, STR("\n")) || str_contains(folder.path, STR("\r")))
        return true;
    struct buf *unsaved = &list->unsaved;
    size_t start = unsaved->len;
    buf_printf(unsaved, "%.*s\t%" PRIx64 "\n", STR_ARG(folder.path), folder.identity);
    if (!list->path.len || !append(list->path.data, str_skip(buf_str(unsaved), start)))
        return false;
    unsaved->len = start;
    return true;
}

static void folder_list_free(struct folder_list *list)
{
    buf_free(&list->path);
    buf_free(&list->unsaved);
    intmap_free(&list->lines);
}

void remembered_free(struct remembered *remembered)
{
    folder_list_free(&remembered->projects);
    folder_list_free(&remembered->workdirs);
}
