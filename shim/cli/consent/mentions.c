#include "mentions.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>

#include "discovery.h"
#include "shim/sources/model/shell.h"

#include "base/path.h"

#define FOLDER_OPTIONS "-C --directory --cwd --prefix"
#define SCRIPT_OPTIONS "-c -lc -ec -Command"

enum {
    MAX_INNER_SCRIPTS = 2
};

struct search {
    struct rules *rules;
    struct places *places;
    const struct mention_visitor *visitor;
    struct str script;
    struct place *start; /* where the call was made */
    struct place *moved; /* where its last `cd` leads */
    struct place *last;  /* the one that was visited last */
    int depth;           /* of scripts within the script */
    bool is_done;
};

static inline bool is_in_name(char c)
{
    return ascii_is_alnum(c) || (c & 0x80) || c == '_' || c == '-';
}

static inline bool is_in_file_name(char c)
{
    return is_in_name(c) || c == '.';
}

static inline bool is_in_path(char c)
{
    return is_in_file_name(c) || c == '/' || c == '~' || c == '$' || c == '+' || c == '%' ||
           c == '*' || c == '?';
}

static inline bool is_literal(char c)
{
    static const bool expands[256] = {
        ['*'] = true, ['?'] = true, ['['] = true, ['{'] = true, ['$'] = true};
    return !expands[(unsigned char)c];
}

/* How many bytes at the end pass the test. */
static inline size_t span_back(struct str text, bool (*test)(char c))
{
    size_t n = 0;
    while (n < text.len && test(text.data[text.len - 1 - n]))
        n++;
    return n;
}

static void visit(struct search *search, struct place *place)
{
    if (!place || place == search->last || search->is_done)
        return;
    search->last = place;
    search->is_done = !search->visitor->visit(search->visitor->context, place);
}

/* ---- Names ----------------------------------------------------------------------------------- */

/* Whether a word that follows this text lies in a folder that is spelt out. */
static bool ends_in_folder(struct str text)
{
    if (!str_ends_with(text, STR("/")))
        return false;
    text.len--;
    size_t n = span_back(text, is_in_file_name);
    return n && (n == text.len || text.data[text.len - n - 1] != '$');
}

/* "hr.x" may mean the folder hr, unless there is a file of that name. A path that is spelt out is
 * left to the fragments, unless it would break there, as "My Docs" does. */
static bool has_name(struct search *search, const struct place *child)
{
    struct str script = search->script, path = place_path(child), name = path_name(path);
    bool is_one_fragment = str_span(path, is_in_path) == path.len;
    for (size_t at = 0; (at += str_before(str_skip(script, at), name).len) < script.len;
         at += name.len) {
        struct str before = str_head(script, at), after = str_skip(script, at + name.len);
        if (span_back(str_skip(before, at - (at != 0)), is_in_name) ||
            (is_one_fragment && ends_in_folder(before)) || (after.len && is_in_name(after.data[0])))
            continue;
        struct str word = {script.data + at,
                           name.len + str_span(str_head(after, NAME_MAX), is_in_file_name)};
        struct place *file = places_find(search->places, child->parent, word, nullptr);
        if (word.len == name.len || !file || !file->exists)
            return true;
    }
    return false;
}

/* A call that reaches a folder can put any of its words to it, through a variable, a module or a
 * search. So it names each folder below that leads to an opt-out and whose name it has. */
static void visit_names(struct search *search, struct place *folder)
{
    if (folder->named_by == search->places->n_searches)
        return;
    folder->named_by = search->places->n_searches;
    for (struct place *child = folder->first_guarded; child && !search->is_done;
         child = child->next_guarded) {
        if (has_name(search, child))
            visit(search, child);
        visit_names(search, child);
    }
}

/* A lone slash is more often a sign than the root. */
static void reach(struct search *search, struct place *folder)
{
    if (!folder || !folder->parent)
        return;
    if (folder->is_folder && !folder->was_listed &&
        (folder == search->rules->home || place_is_under(search->start, folder))) {
        discover_inside(search->rules, folder);
        folder->named_by = 0;
    }
    if (folder->first_guarded)
        visit_names(search, folder);
}

/* ---- Paths ----------------------------------------------------------------------------------- */

/* A wildcard is tried against the folders that lead to an opt-out, since only those can matter. */
static struct place *visit_from(struct search *search, struct place *base, struct str path)
{
    struct place *link;
    struct place *place = places_find(search->places, base, path, &link);
    visit(search, place);
    visit(search, link);
    /* What does not exist may be the start of a longer name. */
    reach(search, place && !place->exists ? place->parent : place);

    size_t n_literal = str_span(path, is_literal);
    if (n_literal == path.len)
        return place;
    size_t n_fixed = n_literal - path_name(str_head(path, n_literal)).len;
    struct place *folder = places_find(search->places, base, str_head(path, n_fixed), nullptr);
    reach(search, folder);
    if (!folder || !folder->first_guarded)
        return place;
    struct str rest = str_skip(path, n_fixed);
    struct str name = str_split(&rest, '/');
    char pattern[NAME_MAX + 1];
    snprintf(pattern, sizeof pattern, "%.*s",
             STR_ARG(str_contains(name, STR("{")) ? STR("*") : name));
    for (struct place *child = folder->first_guarded; child && !search->is_done;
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

/* Where this path starts is not written. That is most often a folder above it, or the home. */
static void visit_from_above(struct search *search, struct str rest)
{
    if (!rest.len || rest.len >= PATH_MAX || rest.data[0] == '/')
        return;
    for (struct place *base = search->moved; base && !search->is_done; base = base->parent)
        visit_from(search, base, rest);
    visit_from(search, search->rules->home, rest);
}

/* Returns where it leads after the last `cd`. */
static struct place *visit_path(struct search *search, struct str path)
{
    if (!path.len || path.len >= PATH_MAX || search->is_done)
        return nullptr;
    if (path.data[0] == '~' || path.data[0] == '$') {
        if (take_folder(&path, "~ $HOME ${HOME}"))
            return visit_from(search, search->rules->home, path);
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

/* ---- A shell's words ------------------------------------------------------------------------- */

/* Until a `cd`, a plain path is one of the fragments too, and a mere name is left to visit_names
 * unless it may be a link's. */
static bool adds_nothing(const struct search *search, struct str word)
{
    if (search->moved != search->start || !ascii_is_alnum(word.data[0]))
        return false;
    struct str rest = str_skip(word, str_span(word, is_in_file_name));
    return rest.len ? rest.data[0] == '/' && str_span(rest, is_in_path) == rest.len
                    : !search->start || !search->start->may_hold_links;
}

/* The lexer leaves a backslash before a letter, since Windows has it between folders. */
static void visit_unescaped(struct search *search, struct buf *word)
{
    size_t len = 0;
    for (size_t i = 0; i < word->len; i++) {
        if (word->data[i] != '\\')
            word->data[len++] = word->data[i];
    }
    visit_path(search, (struct str){word->data, len});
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

static void visit_argument(struct search *search, struct buf *argument, bool is_destination)
{
    struct str word = buf_str(argument);
    bool is_joined = str_starts_with(word, STR("-C")) && word.len > strlen("-C");
    if (str_starts_with(word, STR("-")))
        word = is_joined ? str_skip(word, strlen("-C")) : str_after(word, STR("="));
    if (!word.len)
        return;
    /* As in "FILE:LINE" and "FOLDER::TEST". */
    if (memchr(word.data, ':', word.len))
        visit_path(search, str_before(word, STR(":")));
    visit_word(search, word, is_destination || is_joined);
    if (memchr(word.data, '\\', word.len))
        visit_unescaped(search, argument);
}

static void visit_command(struct search *search, const struct shell_command *command,
                          struct buf *scratch)
{
    bool is_move = command->n_words && str_is_one_of(command->words[0], SHELL_MOVERS);
    if (is_move && command->n_words == 1)
        visit_word(search, STR("~"), true);
    for (size_t i = 1; i < command->n_words; i++) {
        struct str word = command->words[i], before = command->words[i - 1];
        bool follows_option = str_starts_with(before, STR("-"));
        bool is_destination = is_move || (follows_option ? str_is_one_of(before, FOLDER_OPTIONS)
                                                         : str_equal(before, STR("cd")));
        if (!is_destination && word.len && adds_nothing(search, word))
            continue;
        word = shell_unquote(scratch, word);
        if (follows_option ? str_is_one_of(before, SCRIPT_OPTIONS) : str_equal(before, STR("eval")))
            visit_inner_script(search, word);
        visit_argument(search, scratch, is_destination);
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

/* ---- Any text -------------------------------------------------------------------------------- */

/* As in "D=~" and "join('..', name)". */
static void visit_if_alone(struct search *search, struct str word)
{
    struct str text = search->script;
    for (const char *at; text.len && (at = memchr(text.data, word.data[0], text.len));) {
        struct str rest = str_skip(text, (size_t)(at - text.data));
        text = str_skip(rest, 1);
        if (str_starts_with(rest, word) && (at == search->script.data || !is_in_path(at[-1])) &&
            (rest.len == word.len || !is_in_path(at[word.len]))) {
            visit_path(search, word);
            return;
        }
    }
}

/* Paths within code, JSON, URLs and assignments: each run of path characters around a slash. */
static void visit_fragments(struct search *search, struct str text)
{
    for (const char *slash;
         !search->is_done && text.len && (slash = memchr(text.data, '/', text.len));) {
        struct str before = str_head(text, (size_t)(slash - text.data));
        before.len -= span_back(before, is_in_path);
        struct str path = str_skip(text, before.len);
        path.len = str_span(path, is_in_path);
        text = str_skip(text, before.len + path.len);

        /* As in "-I../include", and at the end of a sentence. */
        if (path.data[0] == '-')
            path = str_skip(path, 2);
        if (str_ends_with(path, STR(".")) && !str_ends_with(path, STR("..")))
            path.len--;
        /* As in "$(pwd)/x", "HOST:x/y", and git's ":/x" and "BRANCH:x/y". */
        bool is_rooted = str_starts_with(path, STR("/"));
        if (before.len && strchr(is_rooted ? ")}`:" : ":", before.data[before.len - 1]))
            visit_from_above(search, str_skip(path, is_rooted));
        visit_word(search, path, str_ends_with(before, STR("cd ")));
    }
}

void mentions_visit(struct rules *rules, const struct origin *origin, struct buf *word,
                    const struct mention_visitor *visitor)
{
    struct search search = {
        .rules = rules, .places = &rules->places, .visitor = visitor, .script = origin->script};
    rules->places.n_searches++;
    search.start = search.moved = places_find(search.places, nullptr, origin->folder, nullptr);
    visit_word(&search, origin->workdir, true);
    search.start = search.moved;
    reach(&search, search.start);
    LIST_FOR_EACH (path, origin->paths) {
        if (!path.len && !search.is_done)
            search.is_done = !visitor->visit(visitor->context, nullptr);
        visit_path(&search, path);
    }
    if (!origin->script.len)
        return;
    visit_shell_words(&search, origin->script, word);
    search.moved = search.start;
    visit_if_alone(&search, STR(".."));
    visit_if_alone(&search, STR("~"));
    visit_fragments(&search, origin->script);
}
