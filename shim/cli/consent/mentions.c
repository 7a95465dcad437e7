#include "mentions.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "shim/sources/model/shell.h"

#include "base/path.h"

#define FOLDER_OPTIONS "-C --directory --cwd --prefix"
#define SCRIPT_OPTIONS "-c -lc -ec -Command"

enum {
    MAX_INNER_SCRIPTS = 2
};

struct search {
    struct places *places;
    const struct mention_visitor *visitor;
    struct place *start; /* where the call was made */
    struct place *moved; /* where its last `cd` leads */
    struct place *last;  /* the one that was visited last */
    int depth;           /* of scripts within the script */
    bool is_done;
};

static void visit(struct search *search, struct place *place)
{
    if (!place || place == search->last || search->is_done)
        return;
    search->last = place;
    search->is_done = !search->visitor->visit(search->visitor->context, place);
}

static bool is_literal(char c)
{
    return c != '*' && c != '?' && c != '[' && c != '{';
}

/* A wildcard is tried against the folders that lead to an opt-out, since only those can matter. */
static struct place *visit_from(struct search *search, struct place *base, struct str path)
{
    struct place *link;
    struct place *place = places_find(search->places, base, path, &link);
    visit(search, place);
    visit(search, link);

    size_t n_literal = str_span(path, is_literal);
    if (n_literal == path.len)
        return place;
    size_t n_fixed = n_literal - path_name(str_head(path, n_literal)).len;
    struct str rest = str_skip(path, n_fixed);
    struct str name = str_split(&rest, '/');
    char pattern[NAME_MAX + 1];
    snprintf(pattern, sizeof pattern, "%.*s",
             STR_ARG(str_contains(name, STR("{")) ? STR("*") : name));
    struct place *folder = places_find(search->places, base, str_head(path, n_fixed), nullptr);
    for (struct place *child = folder ? folder->first_guarded : nullptr; child && !search->is_done;
         child = child->next_guarded) {
        if (fnmatch(pattern, path_name(place_path(child)).data, 0) == 0)
            visit_from(search, child, rest);
    }
    return place;
}

static bool take_folder(struct str *path, const char *name)
{
    struct str rest = *path;
    bool is_next = str_is_one_of(str_split(&rest, '/'), name);
    if (is_next)
        *path = rest;
    return is_next;
}

static struct place *home(struct search *search)
{
    return places_find(search->places, nullptr, str_from(getenv("HOME")), nullptr);
}

/* Where this path starts is not written. That is most often a folder above it, or the home. */
static void visit_from_above(struct search *search, struct str rest)
{
    if (!rest.len || rest.len >= PATH_MAX)
        return;
    for (struct place *base = search->moved; base && !search->is_done; base = base->parent)
        visit_from(search, base, rest);
    visit_from(search, home(search), rest);
}

/* Returns where it leads after the last `cd`. */
static struct place *visit_path(struct search *search, struct str path)
{
    if (!path.len || path.len >= PATH_MAX || search->is_done)
        return nullptr;
    if (path.data[0] == '~' || path.data[0] == '$') {
        if (take_folder(&path, "~ $HOME ${HOME}"))
            return visit_from(search, home(search), path);
        if (!take_folder(&path, "$PWD ${PWD}"))
            visit_from_above(search, str_after(path, STR("/")));
    }
    if (search->moved != search->start && !str_starts_with(path, STR("/")))
        visit_from(search, search->start, path);
    return visit_from(search, search->moved, path);
}

static void visit_word(struct search *search, struct str word, bool is_destination)
{
    struct place *place = visit_path(search, word);
    if (is_destination && place && word.data[0] != '-')
        search->moved = place;
}

/* Most words are mere names. In a folder that is gone, only one that an opt-out gives can matter.
 */
static bool leads_nowhere(const struct search *search, struct str word)
{
    const struct place *folder = search->moved;
    return folder == search->start && (!folder || (!folder->is_folder && !folder->first_guarded)) &&
           word.len && ascii_is_alnum(word.data[0]) && !memchr(word.data, '/', word.len) &&
           !memchr(word.data, '\\', word.len);
}

static void visit_shell_words(struct search *search, struct str script, struct buf *scratch);

static void visit_inner_script(struct search *search, struct str script)
{
    struct buf scratch = {};
    if (search->depth++ < MAX_INNER_SCRIPTS)
        visit_shell_words(search, script, &scratch);
    search->depth--;
    buf_free(&scratch);
}

/* As in "FILE:LINE", "FOLDER::TEST", "HOST:PATH" and "BRANCH:PATH". */
static void visit_around_colon(struct search *search, struct str word)
{
    visit_path(search, str_split(&word, ':'));
    if (word.len && ascii_is_alnum(word.data[0]) && str_contains(word, STR("/")))
        visit_from_above(search, word);
}

static void visit_command(struct search *search, const struct shell_command *command,
                          struct buf *scratch)
{
    bool is_move = command->n_words && str_is_one_of(command->words[0], SHELL_MOVERS);
    if (is_move && command->n_words == 1)
        search->moved = home(search);
    for (size_t i = 1; i < command->n_words; i++) {
        struct str word = shell_unquote(scratch, command->words[i]), before = command->words[i - 1];
        bool follows_option = str_starts_with(before, STR("-"));
        if (follows_option ? str_is_one_of(before, SCRIPT_OPTIONS) : str_equal(before, STR("eval")))
            visit_inner_script(search, word);
        bool is_joined = str_starts_with(word, STR("-C")) && word.len > strlen("-C");
        if (word.len && word.data[0] == '-')
            word = is_joined ? str_skip(word, strlen("-C")) : str_after(word, STR("="));
        if (str_contains(word, STR(":")))
            visit_around_colon(search, word);
        bool is_destination =
            is_joined || is_move ||
            (follows_option ? str_is_one_of(before, FOLDER_OPTIONS) : str_equal(before, STR("cd")));
        if (is_destination || !leads_nowhere(search, word))
            visit_word(search, word, is_destination);
    }
    for (size_t i = 0; i < command->n_files; i++)
        visit_path(search, shell_unquote(scratch, command->files[i]));
}

/* The words as a shell would cut them, so that quotes and spaces within a path are understood. */
static void visit_shell_words(struct search *search, struct str script, struct buf *scratch)
{
    struct shell_lexer lexer = {.rest = script};
    for (struct shell_command command; !search->is_done && shell_next(&lexer, &command);)
        visit_command(search, &command, scratch);
    search->places->failed |= scratch->failed;
}

static bool is_in_path(char c)
{
    return ascii_is_alnum(c) || (c & 0x80) || (c > ' ' && strchr("/._-~$+%*?", c));
}

/* Paths within code, JSON, URLs and quoted commands: each run of path characters around a slash. */
static void visit_fragments(struct search *search, struct str text)
{
    for (const char *slash;
         !search->is_done && text.len && (slash = memchr(text.data, '/', text.len));) {
        size_t start = (size_t)(slash - text.data);
        while (start && is_in_path(text.data[start - 1]))
            start--;
        struct str before = str_head(text, start);
        struct str path = str_skip(text, start);
        path.len = str_span(path, is_in_path);
        text = str_skip(text, start + path.len);

        /* As in "-I../include", and at the end of a sentence. */
        if (path.data[0] == '-')
            path = str_skip(path, 2);
        if (str_ends_with(path, STR(".")) && !str_ends_with(path, STR("..")))
            path.len--;
        /* As in "$(pwd)/x", and git's ":/x". */
        if (start && strchr(")}`:", before.data[start - 1]) && str_starts_with(path, STR("/")) &&
            !str_starts_with(path, STR("//")))
            visit_from_above(search, str_after(path, STR("/")));
        visit_word(search, path, str_ends_with(before, STR("cd ")));
    }
}

void mentions_visit(struct places *places, struct place *folder, const struct origin *origin,
                    struct buf *word, const struct mention_visitor *visitor)
{
    struct search search = {.places = places, .visitor = visitor, .start = folder, .moved = folder};
    visit_word(&search, origin->workdir, true);
    search.start = search.moved;
    LIST_FOR_EACH (path, origin->paths)
        visit_path(&search, path);
    visit_shell_words(&search, origin->script, word);
    search.moved = search.start;
    visit_fragments(&search, origin->script);
}
