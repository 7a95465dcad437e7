#include "redact.h"

#include <stdlib.h>

#include "grade.h"

/* Masking one secret can change how the text around it reads, so a masked text is scanned again
 * until it stands still. One that takes longer than this is masked whole. */
#define MAX_PASSES 4
/* So is one that is made of little but labels, and would take many times the work of any real
 * text. A short text has the budget of a long one, which it cannot use up. */
#define WORK_PER_BYTE 36
#define MIN_BUDGETED (64 * 1024)

#define MAX_REPEATED 4 /* of a text's secrets, those that are looked for again */
#define MIN_REPEATED 7

struct secret {
    struct secret *next;
    size_t len;
    char value[];
};

struct output {
    char *data;
    size_t capacity;
};

struct redactor {
    struct secret *secrets;
    size_t shortest; /* of the texts that could hold a secret */
    struct marks marks;
    struct output outputs[2]; /* a pass reads one and writes the other */
    struct lexicon lexicon;
};

struct redactor *redactor_new(void)
{
    struct redactor *redactor = calloc(1, sizeof *redactor);
    if (!redactor)
        return NULL;
    redactor->shortest = MIN_SCANNED;
    lexicon_init(&redactor->lexicon);
    return redactor;
}

void redactor_free(struct redactor *redactor)
{
    if (!redactor)
        return;
    for (struct secret *secret; (secret = redactor->secrets); free(secret)) {
        redactor->secrets = secret->next;
        explicit_bzero(secret->value, secret->len);
    }
    free(redactor->marks.bytes);
    free(redactor->outputs[0].data);
    free(redactor->outputs[1].data);
    free(redactor);
}

bool redactor_add_secret(struct redactor *redactor, const char *value, size_t len)
{
    if (!len)
        return true;
    for (const struct secret *known = redactor->secrets; known; known = known->next)
        if (known->len == len && !memcmp(known->value, value, len))
            return true;
    struct secret *secret = malloc(sizeof *secret + len);
    if (!secret)
        return false;
    secret->next = redactor->secrets;
    secret->len = len;
    memcpy(secret->value, value, len);
    redactor->secrets = secret;
    if (len < redactor->shortest)
        redactor->shortest = len;
    return true;
}

static bool is_inside_mask(const struct scan *scan, struct span span)
{
    for (size_t back = 0; back <= span.start && back + span_len(span) <= MASK_LEN; back++)
        if (has_at(scan, span.start - back, REDACT_MASK))
            return true;
    return false;
}

static void mark_each(struct scan *scan, const char *value, size_t len)
{
    for (size_t at = 0; scan->len - at >= len;) {
        /* memmem takes longer to start than a short text takes to search. */
        const char *found = memchr(scan->text + at, value[0], scan->len - at - len + 1);
        if (found)
            found = memmem(found, (size_t)(scan->text + scan->len - found), value, len);
        if (!found)
            return;
        struct span span = {(size_t)(found - scan->text), 0};
        at = span.end = span.start + len;
        if (!is_inside_mask(scan, span))
            scan_mark(scan, span);
    }
}

/* Where the run of marked, or of unmarked, bytes ends. */
static size_t run_end(const struct scan *scan, size_t at)
{
    const char *marks = scan->marks->bytes,
               *change = memchr(marks + at, !marks[at], scan->len - at);
    return change ? (size_t)(change - marks) : scan->len;
}

/* A password is often typed twice, and labelled once. */
static void mark_repeats(struct scan *scan)
{
    struct span run = {0};
    for (int n = 0; n < MAX_REPEATED && run.end < scan->len;) {
        run = (struct span){run.end, run_end(scan, run.end)};
        if (!is_marked(scan, run.start))
            continue;
        n++;
        if (span_len(run) >= MIN_REPEATED && grade_of(scan, run) >= GRADE_MIXED)
            mark_each(scan, scan->text + run.start, span_len(run));
    }
}

/* Copies the text with a mask for each run of marks, and returns the length. With no `out`, only
 * measures. */
static size_t write_masked(const struct scan *scan, char *out)
{
    const char *marks = scan->marks->bytes;
    size_t len = 0;
    for (size_t at = 0, end; at < scan->len; at = end) {
        end = run_end(scan, at);
        size_t n = marks[at] ? MASK_LEN : end - at;
        if (out)
            memcpy(out + len, marks[at] ? REDACT_MASK : scan->text + at, n);
        len += n;
    }
    return len;
}

static bool reserve(struct output *output, size_t len)
{
    if (!output->data || output->capacity < len) {
        free(output->data);
        output->capacity = len + 256;
        output->data = malloc(output->capacity);
    }
    return output->data;
}

static __attribute__((noinline)) const char *mask_all(struct redactor *redactor, const char *text,
                                                      size_t len, size_t *out_len)
{
    struct marks *marks = &redactor->marks;
    ptrdiff_t spent = 0;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        ptrdiff_t budget = WORK_PER_BYTE * (ptrdiff_t)(len > MIN_BUDGETED ? len : MIN_BUDGETED),
                  allowance = budget - spent;
        struct scan scan = {text, len, &redactor->lexicon, marks, .allowance = &allowance};
        marks->any = marks->failed = false;
        if (len >= MIN_SCANNED)
            scan_text(&scan);
        if (marks->any)
            mark_repeats(&scan);
        for (const struct secret *secret = redactor->secrets; secret; secret = secret->next)
            mark_each(&scan, secret->value, secret->len);
        if (marks->failed)
            return NULL;
        if (allowance < 0)
            break;
        spent = budget - allowance;
        *out_len = len;
        if (!marks->any)
            return text;

        /* The caller may have passed the last result back in. */
        struct output *output = redactor->outputs;
        output += (uintptr_t)text - (uintptr_t)output->data < output->capacity;
        len = write_masked(&scan, NULL);
        if (!reserve(output, len))
            return NULL;
        write_masked(&scan, output->data);
        text = output->data;
    }
    *out_len = MASK_LEN;
    return REDACT_MASK;
}

const char *redact(struct redactor *redactor, const char *text, size_t len, size_t *out_len)
{
    *out_len = len;
    return len < redactor->shortest ? text : mask_all(redactor, text, len, out_len);
}
