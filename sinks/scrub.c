#include "sinks/scrub.h"

#include <stdlib.h>

#include "harness_telemetry.h"

#include "base/utf8.h"
#include "redact/redact.h"
#include "sinks/credentials.h"

enum {
    /* How far before a cut a secret may start, and be unrecognisable without its end. */
    CUT_MARGIN = 8192,
    /* So many bytes of a credential in a row give an echo away. */
    ECHO_LEN = 5,
};

struct scrubber {
    enum scrubbed what;
    struct credentials *credentials;
    unsigned version;          /* of those */
    struct redactor *redactor; /* NULL when there was no memory to learn them */
    struct buf scratch;
    struct buf secrets; /* in lower case, each with a space after it */
};

static void put_lower(struct buf *out, struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        buf_put_char(out, ascii_lower(text.data[i]));
    buf_put_char(out, ' ');
}

struct redactor *scrub_redactor_new(struct environment environment)
{
    struct redactor *redactor = redactor_new();
    for (size_t i = 0; redactor && i < environment.n; i++) {
        struct str variable = environment.variables[i];
        if (!redactor_add_variable(redactor, variable.data, variable.len)) {
            redactor_free(redactor);
            return NULL;
        }
    }
    return redactor;
}

static void learn(struct scrubber *scrubber, struct environment environment,
                  const struct secret *secrets, size_t n_secrets)
{
    redactor_free(scrubber->redactor);
    buf_free(&scrubber->secrets);
    struct redactor *redactor = scrub_redactor_new(environment);
    bool ready = redactor;
    for (size_t i = 0; ready && i < n_secrets; i++) {
        struct str secret = secrets[i].value;
        if (scrubber->what == SCRUB_REPLIES || !secrets[i].items_may_say)
            ready = redactor_add_secret(redactor, secret.data, secret.len);
        put_lower(&scrubber->secrets, secret);
    }
    scrubber->redactor = ready && !scrubber->secrets.failed ? redactor : NULL;
    if (!scrubber->redactor)
        redactor_free(redactor);
}

struct scrubber *scrubber_new(const struct sink_options *options, enum scrubbed what)
{
    struct scrubber *scrubber = calloc(1, sizeof *scrubber);
    if (!scrubber)
        return NULL;
    scrubber->what = what;
    scrubber->credentials = credentials_ref(options->credentials);
    learn(scrubber, options->environment, options->secrets, options->n_secrets);
    if (scrubber->redactor)
        return scrubber;
    scrubber_free(scrubber);
    return NULL;
}

bool scrubber_update(struct scrubber *scrubber)
{
    struct credentials *credentials = scrubber->credentials;
    if (!credentials || (scrubber->redactor && scrubber->version == credentials->version))
        return false;
    pthread_mutex_lock(&credentials->lock);
    scrubber->version = credentials->version;
    learn(scrubber, credentials->environment, credentials->values.secrets,
          credentials->values.n_secrets);
    pthread_mutex_unlock(&credentials->lock);
    return true;
}

void scrubber_free(struct scrubber *scrubber)
{
    if (!scrubber)
        return;
    credentials_unref(scrubber->credentials);
    redactor_free(scrubber->redactor);
    buf_free(&scrubber->scratch);
    buf_free(&scrubber->secrets);
    free(scrubber);
}

static struct str redacted(struct scrubber *scrubber, struct str text, struct buf *fails)
{
    struct str result = STR("");
    if (text.len && (!scrubber->redactor || !(result.data = redact(scrubber->redactor, text.data,
                                                                   text.len, &result.len)))) {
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
    buf_set(kept, whole);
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

static bool echoes_a_secret(const struct scrubber *scrubber, struct str word)
{
    for (; word.len >= ECHO_LEN; word = str_skip(word, 1)) {
        char piece[ECHO_LEN];
        for (size_t i = 0; i < ECHO_LEN; i++)
            piece[i] = ascii_lower(word.data[i]);
        if (str_contains(buf_str(&scrubber->secrets), (struct str){piece, ECHO_LEN}))
            return true;
    }
    return false;
}

static bool has_escape(struct str word)
{
    for (size_t i = 0; i + 2 < word.len; i++) {
        char c = word.data[i], next = word.data[i + 1];
        if (c == '\\' || next == '\\' || (c == '%' && ascii_hex_value(next) >= 0) ||
            (c == '&' && str_contains(str_skip(word, i), STR(";"))))
            return true;
    }
    return false;
}

void scrub_reply(struct scrubber *scrubber, struct buf *out, struct str text, size_t cap)
{
    struct buf scrubbed = {0};
    struct buf masked = {0};
    scrub(scrubber, &scrubbed, text, cap);
    for (size_t i = 0; i < scrubbed.len; i++) {
        if (ascii_is_control(scrubbed.data[i]))
            scrubbed.data[i] = ' ';
    }
    for (struct str rest = buf_str(&scrubbed); rest.len;) {
        struct str word = str_split(&rest, ' ');
        if (echoes_a_secret(scrubber, word))
            word = STR(REDACT_MASK);
        buf_put(&masked, has_escape(word) ? STR(UTF8_ELLIPSIS) : word);
        if (rest.len)
            buf_put_char(&masked, ' ');
    }
    utf8_put_capped(out, buf_str(&masked), cap);
    out->failed |= scrubbed.failed || masked.failed;
    buf_free(&scrubbed);
    buf_free(&masked);
}

void scrub_value(struct scrubber *scrubber, struct buf *out, struct name_value pair, size_t cap)
{
    struct buf *assignment = &scrubber->scratch;
    buf_set(assignment, pair.name);
    buf_put_char(assignment, '=');
    buf_put(assignment, str_head(pair.value, HT_MAX_STRING));
    out->failed |= assignment->failed;

    /* Where the value would end is a guess in an assignment, so all of it goes. */
    struct str text = buf_str(assignment);
    if (str_equal(redacted(scrubber, text, out), text))
        scrub(scrubber, out, pair.value, cap);
    else
        buf_put(out, STR(REDACT_MASK));
}
