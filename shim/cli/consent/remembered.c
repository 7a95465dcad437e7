#include "remembered.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "shim/cli/print/say.h"
#include "shim/cli/run/state.h"

#include "base/file.h"
#include "base/utf8.h"

enum {
    MAX_BYTES = 16 << 20
};

void remembered_read(struct remembered *remembered, struct buf *lines)
{
    struct buf *path = &remembered->path, text = {};
    if (!path->len && state_put_root(path))
        buf_put(path, STR("/opted-out"));
    if (buf_cstr(path) && file_read_regular(path->data, MAX_BYTES, &text) == 0)
        buf_put(lines, utf8_skip_bom(buf_str(&text)));
    if (lines->len && !str_ends_with(buf_str(lines), STR("\n")))
        buf_put_char(lines, '\n');
    buf_put(lines, buf_str(&remembered->unsaved));
    lines->failed |= text.failed || path->failed || remembered->unsaved.failed;
    buf_free(&text);
}

static bool has_line(struct str lines, struct str line)
{
    while (lines.len) {
        if (str_equal(str_trim(str_split(&lines, '\n')), line))
            return true;
    }
    return false;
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

void remembered_add(struct remembered *remembered, struct str folder)
{
    struct buf lines = {};
    remembered_read(remembered, &lines);
    bool is_new = !lines.failed && !has_line(buf_str(&lines), str_trim(folder));
    buf_free(&lines);
    if (!is_new || str_contains(folder, STR("\n")) || append(remembered->path.data, folder))
        return;
    SAY(HT_LOG_WARN,
        "a project's opt-out cannot be remembered, so it needs its file on each branch",
        {"folder", folder}, {"file", buf_str(&remembered->path)},
        {"error", str_from(strerror(errno))});
    buf_printf(&remembered->unsaved, "%.*s\n", STR_ARG(folder));
}

void remembered_free(struct remembered *remembered)
{
    buf_free(&remembered->path);
    buf_free(&remembered->unsaved);
}
