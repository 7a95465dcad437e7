#include "plugin/config/secrets.h"

#include <mbedtls/base64.h>

static void add(struct load *load, struct table *secrets, struct str secret)
{
    secret = str_trim(secret);
    if (secret.len)
        load_entry(load, secrets, secret, sizeof(struct table_entry));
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
static void add_login(struct load *load, struct table *secrets, struct str login)
{
    add(load, secrets, str_split(&login, ':'));
    add(load, secrets, login);
}

/* Empty without the separator. */
static struct str after(struct str text, struct str separator)
{
    while (text.len && !str_starts_with(text, separator))
        text = str_skip(text, 1);
    return str_skip(text, separator.len);
}

void secrets_add_header(struct load *load, struct table *secrets, struct str raw, struct str value)
{
    add(load, secrets, raw);
    add(load, secrets, after(raw, STR("%20")));
    add(load, secrets, after(raw, STR(" ")));

    value = str_trim(value);
    struct str token = str_trim(after(value, STR(" ")));
    add(load, secrets, value);
    add(load, secrets, token);
    if (str_equal_fold(str_head(value, strlen("Basic ")), STR("Basic ")))
        add_login(load, secrets, base64(load, mbedtls_base64_decode, token));
}

static void add_query_value(struct load *load, struct table *secrets, struct str raw)
{
    add(load, secrets, raw);
    add(load, secrets, url_decode(load, raw));

    /* Most servers read a query as a form, where + is a space. */
    struct buf spaced = {0};
    for (size_t i = 0; i < raw.len; i++)
        buf_put_char(&spaced, raw.data[i] == '+' ? ' ' : raw.data[i]);
    add(load, secrets, url_decode(load, load_take(load, &spaced)));
}

void secrets_add_url(struct load *load, struct table *secrets, const struct url *url)
{
    if (url->has_userinfo) {
        struct str raw =
            str_from(load_printf(load, "%.*s:%.*s", STR_ARG(url->user), STR_ARG(url->password)));
        struct str login = url_decode(load, raw);
        add_login(load, secrets, raw);
        add_login(load, secrets, login);
        add(load, secrets, base64(load, mbedtls_base64_encode, login)); /* as libcurl sends it */
    }
    for (struct str rest = url->query; rest.len;) {
        struct str value = str_split(&rest, '&');
        struct str name = str_split(&value, '=');
        bool is_lone = !value.len || value.data[0] == '=';
        add_query_value(load, secrets, is_lone ? name : value);
    }
}
