#include "redact.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct secret {
    struct secret *next;
    size_t len;
    char value[];
};

struct redactor {
    struct secret *secrets;
    char *out;
    size_t capacity;
};

static const char *const prefixes[] = {"sk-",         "sk_", "ghp_", "gho_", "ghs_",
                                       "github_pat_", "xox", "AKIA", "ASIA", "AIza",
                                       "glpat-",      "eyJ", "npm_", "hf_",  NULL};
static const char *const labels[] = {"password=", "password: ", "token=",  "token: ", "secret=",
                                     "_key=",     "-key: ",     "bearer ", "basic ",  NULL};

struct redactor *redactor_new(void)
{
    return calloc(1, sizeof(struct redactor));
}

void redactor_free(struct redactor *redactor)
{
    if (!redactor)
        return;
    for (struct secret *secret; (secret = redactor->secrets); free(secret))
        redactor->secrets = secret->next;
    free(redactor->out);
    free(redactor);
}

bool redactor_add_secret(struct redactor *redactor, const char *value, size_t len)
{
    struct secret *secret = malloc(sizeof *secret + len);
    if (!secret)
        return false;
    *secret = (struct secret){redactor->secrets, len};
    memcpy(secret->value, value, len);
    redactor->secrets = secret;
    return true;
}

static size_t run(const char *p, const char *end)
{
    const char *q = p;
    while (q < end && (isalnum((unsigned char)*q) || (*q && strchr("-_./+=", *q))))
        q++;
    return (size_t)(q - p);
}

/* The length of the secret that starts at p, or zero. */
static size_t secret_at(const struct redactor *redactor, const char *text, const char *p,
                        const char *end)
{
    size_t before = (size_t)(p - text), left = (size_t)(end - p);
    for (const struct secret *s = redactor->secrets; s; s = s->next)
        if (s->len && s->len <= left && !memcmp(p, s->value, s->len))
            return s->len;
    if (before && isalnum((unsigned char)p[-1]))
        return 0;
    for (const char *const *s = prefixes; *s; s++)
        if (left >= 20 && !strncmp(p, *s, strlen(*s)) && run(p, p + 20) == 20)
            return run(p, end);
    size_t quoted = before && (p[-1] == '"' || p[-1] == '\'');
    for (const char *const *s = labels; *s; s++)
        if (before >= strlen(*s) + quoted && !strncasecmp(p - quoted - strlen(*s), *s, strlen(*s)))
            return run(p, end);
    return 0;
}

const char *redact(struct redactor *redactor, const char *text, size_t len, size_t *out_len)
{
    size_t n = 0, copied = 0, needed = len * sizeof REDACT_MASK;
    for (size_t i = 0; i < len;) {
        size_t secret = secret_at(redactor, text, text + i, text + len);
        if (!secret) {
            i++;
            continue;
        }
        if (redactor->capacity < needed) {
            char *out = realloc(redactor->out, needed);
            if (!out)
                return NULL;
            redactor->out = out;
            redactor->capacity = needed;
        }
        char *p = mempcpy(redactor->out + n, text + copied, i - copied);
        n = (size_t)((char *)mempcpy(p, REDACT_MASK, strlen(REDACT_MASK)) - redactor->out);
        copied = i += secret;
    }
    *out_len = n + len - copied;
    if (!n)
        return text;
    memcpy(redactor->out + n, text + copied, len - copied);
    return redactor->out;
}
