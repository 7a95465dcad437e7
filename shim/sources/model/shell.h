/* Cuts a script into its simple commands, as a POSIX shell or PowerShell would, roughly. Nothing is
 * run or expanded. Comments and the bodies of here-documents are passed over. */
#pragma once

#include "base/buf.h"

enum {
    SHELL_MAX_WORDS = 64
};

/* Words are as written, with their quotes. Those past the limit are left out. */
struct shell_command {
    struct str words[SHELL_MAX_WORDS]; /* from the program on, without assignments before it */
    size_t n_words;
    struct str files[4]; /* of its redirections */
    size_t n_files;
    bool writes_file;
};

struct shell_lexer {
    struct str rest;
    struct str heredoc_end; /* of a here-document that starts at the next line */
    const char *comment;    /* where the first comment was, or NULL */
};

/* False at the end of the script. */
bool shell_next(struct shell_lexer *lexer, struct shell_command *command);
/* Replaces the contents of `out` with a word as its program gets it. */
struct str shell_unquote(struct buf *out, struct str word);

/* "verify", "search", "read" or "exec", by the programs that the script runs. */
struct str shell_action(struct str script);

struct shell_visitor {
    void *context;
    void (*file)(void *context, struct str path);
    void (*change_directory)(void *context, struct str path);
};

/* Visits the words that plainly name a file or a folder. `word` is working memory. */
void shell_visit_files(struct str script, struct buf *word, const struct shell_visitor *visitor);

/* The programs that do these things, in lower case. */
#define SHELL_PAGERS "cat head tail nl less more bat type get-content gc"
#define SHELL_MOVERS "cd pushd chdir set-location push-location sl"

/* A program's name, as the lists have it: in lower case, without folder or ".exe". */
struct program {
    char name[32];
    size_t len;
};

struct program shell_program(struct str word);

static inline bool program_is(const struct program *program, const char *list)
{
    return str_is_one_of((struct str){program->name, program->len}, list);
}

/* Whether an argument could be a file, and is not an option, a count or a pattern. */
bool shell_is_operand(struct str word);
