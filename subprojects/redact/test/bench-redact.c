/* bench-redact [FILE...]: CPU time on kinds of text, or on the NUL-terminated strings of files. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "redact/redact.h"

#define ROUNDS 15
#define SAMPLE_SIZE (1024 * 1024) /* too much for a branch predictor to learn */
#define MAX_FILE_SIZE (64 * 1024 * 1024)
#define BIG (64 * 1024)

/* A text is made of its pieces, drawn at random. A tab ends each, and # is a random hex digit. */
struct kind {
    const char *name;
    size_t len;
    const char *pieces;
};

#define SHELL                                                                                      \
    "git \tdiff \t--stat \tmain \tsrc/parser.c \tgrep \t-rn \t\"retry\" \tmake \ttest \t&& \t| \t" \
    "head \t-20 \tgo \t./... \tbuild \tthe \tfix \thandler \tls \tconfig \tdocs/api.md \tcargo \t" \
    "--all \t2>&1 \t####### \t"

static const struct kind kinds[] = {
    {"paths", 24, "internal/\tsrc/\tdocs/\tparser.c\tconfig_test.go\tREADME.md\t"},
    {"shell words", 80, SHELL},
    {"shell words", 4096, SHELL},
    {"non-ASCII", 4096, "größe \tфайл \tテスト \t修复 \t→ \tnaïve \t🙂 \t"},
    {"escapes", 4096, "\"a\" \t\\n \t\n \tC:\\x\\y \t\x1b[0m \t"},
    {"secrets", 4096,
     "password=################ \t--token ################ \t"
     "Authorization: Bearer ################ \t"},
    {"hostile: labels", BIG, "auth,\tkey \tpw \ttoken(\t"},
    {"hostile: sentences", BIG, "password is a1b2c \ta.b.c.d \tx \tx \t"},
    {"hostile: tools", BIG, "u \tauth \tsecret \t-x \tset \t"},
    {"hostile: here-documents", BIG, "<<E\"passwordauth… u aB3xZq9Kw2Jv8 \t"},
    {"hostile: fragments", BIG, "auth \tsecret\t;\tsk-\tx\t%3D\t:\t}\t<\t-p\t*\tlog\t\\\t(\tAb1\t"},
    {"hostile: arguments", BIG,
     "curl \tAb1\t,\ttype\t\\\t}\tu\tAb1\tis\tas\t-p\t\"\tA \t<<E\t<\t<\t<<<\t"},
    {"hostile: prefixes", BIG, "sk-\tre_\thooks/\t"},
    {"hostile: colons", BIG, "a:\t1:\t"},
};

static size_t random_below(size_t n)
{
    static unsigned long long seed = 1;
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (seed >> 32) * n >> 32;
}

static void fill(char *text, size_t len, const char *pieces)
{
    const char *starts[64] = {pieces};
    size_t n_pieces = 0;
    for (const char *tab = pieces; (tab = strchr(tab, '\t'));)
        starts[++n_pieces] = ++tab;
    for (size_t at = 0; at < len;)
        for (const char *c = starts[random_below(n_pieces)]; *c != '\t' && at < len; c++)
            text[at++] = *c == '#' ? "0123456789abcdef"[random_below(16)] : *c;
}

static double cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* Prints the best of several rounds, since other work can only add time. */
static void measure(const char *name, const char *strings, size_t size)
{
    struct redactor *redactor = redactor_new();
    unsigned *lens = calloc(size + 1, sizeof *lens);
    if (!redactor || !lens)
        errx(EXIT_FAILURE, "out of memory");
    size_t n = 0;
    for (size_t at = 0; at < size; at += lens[n++] + 1)
        lens[n] = (unsigned)strlen(strings + at);

    double best = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_ns();
        for (size_t i = 0, at = 0, out_len; i < n; at += lens[i++] + 1)
            if (!redact(redactor, strings + at, lens[i], &out_len))
                errx(EXIT_FAILURE, "out of memory");
        double ns = cpu_ns() - start;
        best = !round || ns < best ? ns : best;
    }
    double bytes = (double)(size - n);
    printf("%-24s %8.0f %10.3f %8.0f\n", name, bytes / (double)n, best / 1000 / (double)n,
           1000 * bytes / best);
    free(lens);
    redactor_free(redactor);
}

int main(int argc, char **argv)
{
    static char strings[MAX_FILE_SIZE];
    printf("%-24s %8s %10s %8s\n", "strings", "bytes", "us each", "MB/s");
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "re");
        size_t size = file ? fread(strings, 1, sizeof strings, file) : 0;
        if (!file || ferror(file))
            err(EXIT_FAILURE, "%s", argv[i]);
        if (!size || strings[size - 1] || !feof(file))
            errx(EXIT_FAILURE, "%s: expected NUL-terminated strings, under 64 MiB in all", argv[i]);
        fclose(file);
        measure(basename(argv[i]), strings, size);
    }
    for (size_t i = 0; argc == 1 && i < sizeof kinds / sizeof *kinds; i++) {
        size_t size = 0;
        for (; size < SAMPLE_SIZE; size += kinds[i].len + 1) {
            fill(strings + size, kinds[i].len, kinds[i].pieces);
            strings[size + kinds[i].len] = '\0';
        }
        measure(kinds[i].name, strings, size);
    }
    return EXIT_SUCCESS;
}
