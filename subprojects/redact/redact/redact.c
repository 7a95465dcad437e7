#include "redact.h"

#include <stdlib.h>

#include "grade.h"
#include "known.h"

/* Masking one secret can change how the text around it reads, so a masked text is scanned again
 * until it stands still. One that takes longer than this is masked whole. */
#define MAX_PASSES 4
/* So is one that is made of little but labels, and would take many times the work of any real
 * text. A short text has the budget of a long one, which it cannot use up. */
#define WORK_PER_BYTE 33
#define MIN_BUDGETED (64 * 1024)

#define MAX_REPEATED 4 /* of a text's secrets, those that are looked for again */
#define MIN_REPEATED 7

struct output {
    char *data;
    size_t capacity;
};

struct redactor {
    size_t shortest; /* of the texts that could hold a secret */
    struct marks marks;
    struct output outputs[2]; /* a pass reads one and writes the other */
    struct lexicon lexicon;
    struct known known;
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
    known_free(&redactor->known);
    free(redactor->marks.bytes);
    free(redactor->outputs[0].data);
    free(redactor->outputs[1].data);
    free(redactor);
}

bool redactor_add_secret(struct redactor *redactor, const char *value, size_t len)
{
    if (len && len < redactor->shortest)
        redactor->shortest = len;
    return !len || known_add(&redactor->known, value, len);
}

static ptrdiff_t budget_for(size_t len)
{
    return WORK_PER_BYTE * (ptrdiff_t)(len > MIN_BUDGETED ? len : MIN_BUDGETED);
}

static struct scan start_scan(struct redactor *redactor, const char *text, size_t len,
                              ptrdiff_t *allowance)
{
    redactor->marks.any = redactor->marks.failed = false;
    return (struct scan){text, len, &redactor->lexicon, &redactor->marks, .allowance = allowance};
}

bool redactor_add_variable(struct redactor *redactor, const char *variable, size_t len)
{
    ptrdiff_t allowance = budget_for(len);
    struct scan scan = start_scan(redactor, variable, len, &allowance);
    return len < MIN_SCANNED || known_add_variable(&redactor->known, &scan);
}

struct redactor *redactor_new_with_environment(char *const *environment)
{
    struct redactor *redactor = redactor_new();
    for (; redactor && environment && *environment; environment++) {
        if (!redactor_add_variable(redactor, *environment, strlen(*environment))) {
            redactor_free(redactor);
            return NULL;
        }
    }
    return redactor;
}

static void mark_copies(struct scan *scan, struct span secret)
{
    const char *text = scan->text, *found;
    size_t len = span_len(secret);
    for (size_t at = 0; (found = memmem(text + at, scan->len - at, text + secret.start, len));) {
        at = (size_t)(found - text) + len;
        scan_mark_copy(scan, (struct span){at - len, at});
    }
}

/* A password is often typed twice, and labelled once. */
static void mark_repeats(struct scan *scan)
{
    struct span run = {0};
    for (int n = 0; n < MAX_REPEATED && span_len(run = next_marked(scan, run.end)); n++)
        if (span_len(run) >= MIN_REPEATED && grade_of(scan, run) >= GRADE_MIXED)
            mark_copies(scan, run);
}

/* Copies the text with a mask for each run of marks, and returns the length. With no `out`, only
 * measures. */
static size_t write_masked(const struct scan *scan, char *out)
{
    size_t len = 0;
    for (size_t at = 0; at < scan->len;) {
        struct span run = next_marked(scan, at);
        size_t n_kept = run.start - at, n_masked = span_len(run) ? MASK_LEN : 0;
        if (out)
            memcpy(mempcpy(out + len, scan->text + at, n_kept), REDACT_MASK, n_masked);
        len += n_kept + n_masked;
        at = run.end;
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

[[gnu::noinline]] static const char *mask_all(struct redactor *redactor, const char *text,
                                              size_t len, size_t *out_len)
{
    struct marks *marks = &redactor->marks;
    ptrdiff_t spent = 0;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        ptrdiff_t budget = budget_for(len), allowance = budget - spent;
        struct scan scan = start_scan(redactor, text, len, &allowance);
        if (len >= MIN_SCANNED)
            scan_text(&scan);
        if (marks->any)
            mark_repeats(&scan);
        if (redactor->known.shortest)
            known_mark(&redactor->known, &scan);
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
