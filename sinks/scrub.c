#include "sinks/scrub.h"

#include <stdlib.h>

#include "harness_telemetry.h"

#include "base/utf8.h"
#include "redact/redact.h"

/* How far before a cut a secret may start, and be unrecognisable without its end. */
enum {
    CUT_MARGIN = 8192
};

struct scrubber {
    struct redactor *redactor;
    struct buf scratch;
};

struct scrubber *scrubber_new(const struct sink_options *options, size_t min_secret_len)
{
    struct scrubber *scrubber = calloc(1, sizeof *scrubber);
    bool ready = scrubber && (scrubber->redactor = redactor_new());
    for (size_t i = 0; ready && i < options->n_secrets; i++) {
        struct str secret = options->secrets[i];
        if (secret.len >= min_secret_len)
            ready = redactor_add_secret(scrubber->redactor, secret.data, secret.len);
    }
    if (ready)
        return scrubber;
    scrubber_free(scrubber);
    return NULL;
}

void scrubber_free(struct scrubber *scrubber)
{
    if (!scrubber)
        return;
    redactor_free(scrubber->redactor);
    buf_free(&scrubber->scratch);
    free(scrubber);
}

static struct str redacted(struct scrubber *scrubber, struct str text, struct buf *fails)
{
    struct str result = STR("");
    if (text.len && !(result.data = redact(scrubber->redactor, text.data, text.len, &result.len))) {
        fails->failed = true;
        return STR("");
    }
    return result;
}

/* Masking has shrunk a cut text so far that the cut could show. A second reading, cut earlier,
 * lacks whatever the first cut tore, and the first masks whatever the second tore: so what both
 * start with is safe. */
static struct str put_agreed_start(struct scrubber *scrubber, struct buf *out, struct str text,
                                   struct str whole, size_t cap)
{
    struct buf *kept = &scrubber->scratch;
    buf_clear(kept);
    buf_put(kept, whole);
    out->failed |= kept->failed;
    struct str shorter = redacted(scrubber, str_head(text, HT_MAX_STRING - CUT_MARGIN), out);

    size_t len = 0;
    while (len < MIN_OF(kept->len, shorter.len) && kept->data[len] == shorter.data[len])
        len++;
    struct buf start = {0};
    buf_put(&start, utf8_head(buf_str(kept), len));
    buf_put(&start, STR(UTF8_ELLIPSIS));
    utf8_put_capped(out, buf_str(&start), cap);
    out->failed |= start.failed;
    buf_free(&start);
    return buf_str(kept);
}

struct str scrub(struct scrubber *scrubber, struct buf *out, struct str text, size_t cap)
{
    struct str whole = redacted(scrubber, str_head(text, HT_MAX_STRING), out);
    if (text.len > HT_MAX_STRING && whole.len < cap + CUT_MARGIN)
        return put_agreed_start(scrubber, out, text, whole, cap);
    utf8_put_capped(out, whole, cap);
    return whole;
}

void scrub_value(struct scrubber *scrubber, struct buf *out, struct name_value pair, size_t cap)
{
    struct buf *assignment = &scrubber->scratch;
    buf_clear(assignment);
    buf_put(assignment, pair.name);
    buf_put_char(assignment, '=');
    buf_put(assignment, str_head(pair.value, HT_MAX_STRING));
    out->failed |= assignment->failed;

    /* Where the value would end is a guess in an assignment, so all of it goes. */
    struct str text = buf_str(assignment);
    if (str_equal(redacted(scrubber, text, out), text))
        scrub(scrubber, out, pair.value, cap);
    else
        buf_put(out, STR("[REDACTED]"));
}
