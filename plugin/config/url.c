#include "plugin/config/url.h"

#include <arpa/inet.h>
#include <curl/curl.h>

#include "plugin/config/text.h"

/* Empty, with a NULL pointer, when the URL has no such part. */
static struct str get_part(struct load *load, CURLU *parsed, CURLUPart part, unsigned flags)
{
    char *text = NULL;
    if (curl_url_get(parsed, part, &text, flags) == CURLUE_OUT_OF_MEMORY)
        load_out_of_memory(load);
    struct str copy = text ? load_copy(load, str_from(text)) : (struct str){0};
    curl_free(text);
    return copy;
}

static void set_part(struct load *load, CURLU *parsed, CURLUPart part, const char *text)
{
    if (curl_url_set(parsed, part, text, 0) != CURLUE_OK)
        load_out_of_memory(load);
}

static bool is_loopback(struct load *load, struct str host)
{
    struct in_addr v4;
    struct in6_addr v6;
    if (!str_starts_with(host, STR("[")))
        return str_equal_fold(host, STR("localhost")) ||
               (host.len && inet_pton(AF_INET, host.data, &v4) == 1 &&
                ntohl(v4.s_addr) >> 24 == IN_LOOPBACKNET);
    const char *address = load_copy(load, str_skip(str_head(host, host.len - 1), 1)).data;
    return inet_pton(AF_INET6, address, &v6) == 1 &&
           (IN6_IS_ADDR_LOOPBACK(&v6) ||
            (IN6_IS_ADDR_V4MAPPED(&v6) && v6.s6_addr[12] == IN_LOOPBACKNET));
}

static void append_signal(struct load *load, CURLU *parsed, const char *signal)
{
    struct str path = get_part(load, parsed, CURLUPART_PATH, 0);
    while (str_ends_with(path, STR("/")))
        path.len--;
    set_part(load, parsed, CURLUPART_PATH, load_printf(load, "%.*s/v1/%s", STR_ARG(path), signal));
}

static void describe(struct load *load, CURLU *parsed, struct url *url)
{
    struct str scheme = get_part(load, parsed, CURLUPART_SCHEME, 0);
    struct str host = get_part(load, parsed, CURLUPART_HOST, 0);
    struct str port = get_part(load, parsed, CURLUPART_PORT, CURLU_DEFAULT_PORT);
    url->origin =
        load_printf(load, "%.*s://%.*s:%.*s", STR_ARG(scheme), STR_ARG(host), STR_ARG(port));
    url->is_https = str_equal_fold(scheme, STR("https"));
    url->is_loopback = is_loopback(load, host);
    url->user = get_part(load, parsed, CURLUPART_USER, 0);
    url->password = get_part(load, parsed, CURLUPART_PASSWORD, 0);
    url->has_userinfo = url->user.data || url->password.data;
    url->query = get_part(load, parsed, CURLUPART_QUERY, 0);

    set_part(load, parsed, CURLUPART_FRAGMENT, NULL);
    url->full = get_part(load, parsed, CURLUPART_URL, 0).data;
    set_part(load, parsed, CURLUPART_USER, NULL);
    set_part(load, parsed, CURLUPART_PASSWORD, NULL);
    set_part(load, parsed, CURLUPART_OPTIONS, NULL);
    set_part(load, parsed, CURLUPART_QUERY, NULL);
    url->shown = load_show(load, get_part(load, parsed, CURLUPART_URL, 0));
}

static bool is_in_authority(char c)
{
    return c != '/' && c != '?' && c != '#';
}

/* A / ? or # in a password ends the host early, and the rest would be shown as the path. */
static bool has_at_past_host(struct str text)
{
    str_split(&text, '/'); /* the scheme, and then its second slash */
    text = str_skip(text, 1);
    return str_contains(str_skip(text, str_span(text, is_in_authority)), STR("@"));
}

static const char *parse(struct load *load, struct str text, const char *signal, struct url *url)
{
    enum {
        MAX_URL = 16384
    };
    *url = (struct url){0};
    if (text_has_control(text) || str_contains(text, STR(" ")))
        return "is not a URL: it holds a space or a control character";
    if (text.len > MAX_URL)
        return "is longer than 16 KiB";
    if (has_at_past_host(text))
        return "has an @ after its host; write that as %40, or percent-encode the / ? or # in "
               "the userinfo";

    CURLU *parsed = curl_url();
    CURLUcode code = CURLUE_OUT_OF_MEMORY;
    if (parsed)
        code = curl_url_set(parsed, CURLUPART_URL, load_copy(load, text).data,
                            CURLU_NON_SUPPORT_SCHEME | CURLU_PATH_AS_IS);
    if (code == CURLUE_OK && signal)
        append_signal(load, parsed, signal);
    if (code == CURLUE_OK)
        describe(load, parsed, url);
    curl_url_cleanup(parsed);

    load->out_of_memory |= code == CURLUE_OUT_OF_MEMORY;
    if (code == CURLUE_OK && !load->out_of_memory)
        return NULL;
    return load_printf(load, "is not a URL (%s); write it like https://collector.example.com:4318",
                       curl_url_strerror(code));
}

const char *url_parse_endpoint(struct load *load, struct str text, const char *signal,
                               struct url *url)
{
    /* libcurl would also take one slash or three. */
    struct str rest = text;
    struct str scheme = str_split(&rest, ':');
    if ((!str_equal_fold(scheme, STR("http")) && !str_equal_fold(scheme, STR("https"))) ||
        !str_starts_with(rest, STR("//")) || str_starts_with(rest, STR("///")))
        return "must be an absolute http or https URL with a host, such as http://localhost:4318";
    return parse(load, text, signal, url);
}

const char *url_parse_proxy(struct load *load, struct str text, struct url *url)
{
    if (!str_contains(text, STR("://")))
        text = str_from(load_printf(load, "http://%.*s", STR_ARG(text)));
    return parse(load, text, NULL, url);
}

struct str url_decode(struct load *load, struct str text)
{
    struct buf decoded = {0};
    for (size_t i = 0; i < text.len; i++) {
        char c = text.data[i];
        if (c == '%') {
            int high = i + 2 < text.len ? ascii_hex_value(text.data[i + 1]) : -1;
            int low = high < 0 ? -1 : ascii_hex_value(text.data[i + 2]);
            if (low < 0) {
                load->out_of_memory |= decoded.failed;
                buf_free(&decoded);
                return load_copy(load, text);
            }
            c = (char)(high << 4 | low);
            i += 2;
        }
        buf_put_char(&decoded, c);
    }
    return load_take(load, &decoded);
}
