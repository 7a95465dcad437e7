#include "remembered.h"

#include <fcntl.h>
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
    bool is_done = dprintf(fd, "%s%.*s\n", is_open ? "\n" : "", STR_ARG(line)) > 0;
    return close(fd) == 0 && is_done;
}

bool folder_list_add(struct folder_list *list, struct str folder)
{
    bool fits_a_line = !str_contains(folder, STR("\n")) && !str_contains(folder, STR("\r"));
    if (!fits_a_line || (list->path.len && append(list->path.data, folder)))
        return true;
    buf_printf(&list->unsaved, "%.*s\n", STR_ARG(folder));
    return false;
}

void remembered_free(struct remembered *remembered)
{
    buf_free(&remembered->projects.path);
    buf_free(&remembered->projects.unsaved);
    buf_free(&remembered->workdirs.path);
    buf_free(&remembered->workdirs.unsaved);
}
