#include "plugin/config/secrets.h"

#include <mbedtls/base64.h>

enum {
    MIN_TOKEN = 6,
    MIN_WORD = 8,        /* "secret" and "admin" are too common to mask in items */
    MIN_USER_TOKEN = 20, /* a user's name that is longer may itself be the token */
};

struct form {
    struct table_entry entry;
    bool is_credential;
};

/* The forms of one value. */
struct forms {
    struct load *load;
    struct table *secrets;
    bool are_labels;
};

static void add(struct forms forms, struct str text)
{
    text = str_trim(text);
    struct form *form = text.len ? load_entry(forms.load, forms.secrets, text, sizeof *form) : NULL;
    if (form && !forms.are_labels)
        form->is_credential |=
            text.len >= (str_span(text, ascii_is_letter) == text.len ? MIN_WORD : MIN_TOKEN);
}

static bool has_any(struct str name, const char *const *words)
{
    for (; *words; words++) {
        for (struct str rest = name; rest.len; rest = str_skip(rest, 1)) {
            if (str_equal_fold(str_head(rest, strlen(*words)), str_from(*words)))
                return true;
        }
    }
    return false;
}

/* Whether a header or a query parameter says where the data goes, and not who may send it. */
static bool is_label(struct str name)
{
    static const char *const places[] = {"tenant",  "org",    "dataset", "project", "namespace",
                                         "env",     "region", "stream",  "index",   "table",
                                         "service", "source", NULL};
    static const char *const keys[] = {"auth", "key",  "token", "secret",
                                       "pass", "cred", "sig",   NULL};
    return has_any(name, places) && !has_any(name, keys);
}

typedef int base64_function(unsigned char *out, size_t capacity, size_t *out_len,
                            const unsigned char *text, size_t len);

/* Empty when the text does not decode. */
static struct str base64(struct load *load, base64_function *convert, struct str text)
{
    size_t capacity = 2 * text.len + 8;
    size_t len;
    unsigned char *out = load_alloc(load, capacity);
    if (!out || convert(out, capacity, &len, (const unsigned char *)text.data, text.len) != 0)
        return STR("");
    return (struct str){(const char *)out, len};
}

/* Either half of user:password may be the token. */
static void add_login(struct forms forms, struct str login)
{
    struct str user = str_split(&login, ':');
    add(forms, login);
    forms.are_labels |= login.len && user.len < MIN_USER_TOKEN;
    add(forms, user);
}

/* Empty without the separator. */
static struct str after(struct str text, struct str separator)
{
    while (text.len && !str_starts_with(text, separator))
        text = str_skip(text, 1);
    return str_skip(text, separator.len);
}

void secrets_add_header(struct load *load, struct table *secrets, struct name_value written,
                        struct str value)
{
    struct forms forms = {load, secrets, is_label(written.name)};
    struct str raw = written.value;
    add(forms, raw);
    add(forms, after(raw, STR("%20")));
    add(forms, after(raw, STR(" ")));

    value = str_trim(value);
    struct str token = str_trim(after(value, STR(" ")));
    add(forms, value);
    add(forms, token);
    if (str_equal_fold(str_head(value, strlen("Basic ")), STR("Basic ")))
        add_login(forms, base64(load, mbedtls_base64_decode, token));
}

static void add_query_value(struct forms forms, struct str raw)
{
    struct load *load = forms.load;
    add(forms, raw);
    add(forms, url_decode(load, raw));

    /* Most servers read a query as a form, where + is a space. */
    struct buf spaced = {0};
    for (size_t i = 0; i < raw.len; i++)
        buf_put_char(&spaced, raw.data[i] == '+' ? ' ' : raw.data[i]);
    add(forms, url_decode(load, load_take(load, &spaced)));
}

void secrets_add_url(struct load *load, struct table *secrets, const struct url *url)
{
    struct forms forms = {load, secrets, false};
    if (url->has_userinfo) {
        struct str raw =
            str_from(load_printf(load, "%.*s:%.*s", STR_ARG(url->user), STR_ARG(url->password)));
        struct str login = url_decode(load, raw);
        add_login(forms, raw);
        add_login(forms, login);
        add(forms, base64(load, mbedtls_base64_encode, login)); /* as libcurl sends it */
    }
    for (struct str rest = url->query; rest.len;) {
        struct str value = str_split(&rest, '&');
        struct str name = str_split(&value, '=');
        bool is_lone = !value.len || value.data[0] == '=';
        forms.are_labels = !is_lone && is_label(name);
        add_query_value(forms, is_lone ? name : value);
    }
}

size_t secrets_add_earlier(struct load *load, struct table *secrets, const struct secret *list,
                           size_t n, size_t max_added)
{
    size_t n_had = 0;
    for (size_t i = 0; i < n; i++) {
        struct form *form = table_find(secrets, list[i].value);
        if (form)
            n_had++;
        else if (i - n_had < max_added)
            form = load_entry(load, secrets, list[i].value, sizeof *form);
        if (form)
            form->is_credential |= !list[i].items_may_say;
    }
    return n_had;
}

const struct secret *secrets_list(struct load *load, const struct table *secrets)
{
    struct secret *list = load_alloc(load, secrets->n_entries * sizeof *list), *next = list;
    TABLE_FOR_EACH (form, form, secrets) {
        if (list)
            *next++ = (struct secret){form->entry.key, !form->is_credential};
    }
    return list;
}

struct environment secrets_keep_environment(struct load *load, const ht_str *variables, size_t n)
{
    struct str *copies = n ? load_alloc(load, n * sizeof *copies) : NULL;
    for (size_t i = 0; copies && i < n; i++)
        copies[i] = load_copy(load, (struct str){variables[i].data, variables[i].len});
    return (struct environment){copies, copies ? n : 0};
}
