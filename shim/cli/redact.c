/* The redact command. Without -z the input is one text, since a key can span many lines. */
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/buf.h"
#include "cli.h"
#include "print/say.h"
#include "redact/redact.h"

enum {
    READ_SIZE = 64 * 1024,
    MAX_TEXT_MIB = 256
};

static bool print_redacted(struct redactor *redactor, struct str text)
{
    size_t len;
    const char *masked = redact(redactor, text.data, text.len, &len);
    if (!masked)
        return complain("out of memory");
    fwrite(masked, 1, len, stdout);
    return true;
}

/* Prints the strings that have their NUL, and keeps the rest. The search starts at `from`. */
static bool print_whole_strings(struct redactor *redactor, struct buf *held, size_t from)
{
    const char *last = memrchr(held->data + from, '\0', held->len - from);
    if (!last)
        return true;
    size_t n_whole = (size_t)(last - held->data) + 1;
    for (struct str rest = {held->data, n_whole}; rest.len; putchar('\0'))
        if (!print_redacted(redactor, str_split(&rest, '\0')))
            return false;
    held->len -= n_whole;
    memmove(held->data, held->data + n_whole, held->len);
    /* The writer may be waiting for this answer before it sends more. */
    return fflush(stdout) == 0;
}

static bool filter(struct redactor *redactor, struct buf *held, bool nul_separated)
{
    while (buf_reserve(held, READ_SIZE)) {
        size_t from = held->len;
        ssize_t n = read(STDIN_FILENO, held->data + from, READ_SIZE);
        if (n < 0)
            return complain("cannot read standard input: %s", strerror(errno));
        if (n == 0)
            return print_redacted(redactor, buf_str(held));
        held->len += (size_t)n;
        if (nul_separated && !print_whole_strings(redactor, held, from))
            return false;
        if (held->len > (size_t)MAX_TEXT_MIB << 20)
            return complain("a text is longer than %d MiB: split it, or separate strings with NUL "
                            "and pass -z",
                            MAX_TEXT_MIB);
    }
    return complain("out of memory");
}

int run_redact(const struct options *options)
{
    struct redactor *redactor = redactor_new_with_environment(environ);
    struct buf held = {0};
    bool done =
        redactor ? filter(redactor, &held, options->nul_separated) : complain("out of memory");
    buf_free(&held);
    redactor_free(redactor);
    return done ? EXIT_OK : EXIT_LOSS;
}
