#include "prompt.h"

#include "shell.h"

enum {
    MAX_VISITED_BYTES = 4096 /* of one prompt's paths; the rest count as one unknown place */
};

void prompt_attach(struct session *session, struct str path)
{
    if (!path.len)
        return;
    bool was_full = session->attached.len > MAX_VISITED_BYTES;
    list_add(&session->attached, path);
    if (was_full)
        return;
    /* A title is made from the prompts, so it may tell of the file too. */
    struct targets *targets = &session->reader->workspace->description.targets;
    targets_start(targets, buf_str(&session->folder), buf_str(&session->folder));
    targets_change_directory(targets, path);
    bool is_known = !targets_failed(targets) && session->attached.len <= MAX_VISITED_BYTES;
    session_visit(session, is_known ? buf_str(&targets->workdir) : STR(""));
}

void prompt_attach_unknown(struct session *session)
{
    list_add(&session->attached, STR(""));
    session_visit(session, STR(""));
}

static bool ends_in_punctuation(struct str word)
{
    return word.len && strchr(".,;:!?)]}>'\"`", word.data[word.len - 1]) &&
           !str_ends_with(word, STR(".."));
}

/* What follows an `@`: a quoted path, or a word that may go on to a range of lines. */
static struct str take_path(struct str *rest, struct buf *word)
{
    if (str_starts_with(*rest, STR("\""))) {
        *rest = str_skip(*rest, 1);
        return str_split(rest, '"');
    }
    size_t len = 0;
    while (len < rest->len && !ascii_is_space(rest->data[len]))
        len += rest->data[len] == '\\' ? 2 : 1;
    struct str path = str_before(str_head(*rest, len), STR("#"));
    *rest = str_skip(*rest, len);
    while (ends_in_punctuation(path))
        path.len--;
    return str_contains(path, STR("\\")) ? shell_unquote(word, path) : path;
}

/* A slash command may read what its arguments name, as a shell's command would. */
static void attach_arguments(struct session *session, struct str text, struct buf *word)
{
    struct shell_command command;
    if (!str_starts_with(text, STR("/")) ||
        !shell_next(&(struct shell_lexer){.rest = text}, &command))
        return;
    for (size_t i = 1; i < command.n_words; i++) {
        if (i == 1 || str_contains(command.words[i], STR("/")))
            prompt_attach(session, shell_unquote(word, command.words[i]));
    }
}

void prompt_attach_named(struct session *session, struct str text)
{
    struct buf word = {};
    attach_arguments(session, text, &word);
    for (const char *at; text.len && (at = memchr(text.data, '@', text.len));) {
        bool is_in_word = at > text.data && ascii_is_alnum(at[-1]);
        text = str_skip(text, (size_t)(at - text.data) + 1);
        if (!is_in_word)
            prompt_attach(session, take_path(&text, &word));
    }
    session->attached.failed |= word.failed;
    buf_free(&word);
}
