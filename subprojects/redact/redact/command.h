/* One command of a shell line. command.c splits it into arguments, usage.c holds those against
 * rules/tools.c, and input.c judges what it is fed. */
#pragma once

#include "label.h"

#define MAX_TOOLS 3 /* followed at once: sudo docker exec db mysql */

struct command {
    size_t start;
    const char *steps[MAX_TOOLS][MAX_USAGES]; /* what each usage waits for */
    const char *flags[MAX_TOOLS][MAX_USAGES]; /* the step just met, if that was a flag */
    size_t n_tools;
    size_t n_idle;       /* arguments since the last tool */
    struct span last;    /* argument that is no flag */
    struct span printed; /* by the command before the pipe */
    struct span here;    /* a here-string, or the first word of a here-document */
    bool has_document;
    bool prints;  /* its last argument */
    bool copies;  /* its input to a file that an argument names */
    bool filters; /* any text, so its input need not be a secret */
    bool encodes; /* in base64 */
    bool joins;   /* its -p to the password, so that the next argument is none */
    bool reads_secret;
    bool writes_secret;
    bool ends_in_secret;
};

static inline bool is_flag(const struct scan *scan, struct span argument)
{
    return span_len(argument) > 1 && scan->text[argument.start] == '-';
}

/* usage.c */
/* The entry for the program that an argument names: /usr/bin/mysql, mysql.exe, mariadb-dump. */
const struct entry *program_of(const struct scan *scan, struct span argument);
void read_argument(struct scan *scan, struct command *command, struct span argument);

/* input.c */
/* --password-stdin, --passphrase-fd 0,  -pass stdin */
bool asks_for_stdin(const struct scan *scan, struct span argument);
/* ~/.vault-token, password.txt, api.key */
bool is_secret_file(const struct scan *scan, struct span path);
/* Marks what only the whole command shows to be secret, and starts the next at `end`. */
void end_command(struct scan *scan, struct command *command, size_t end, bool piped);
