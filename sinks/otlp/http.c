#include "sinks/otlp/http.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>

#include <curl/curl.h>

#include "base/buf.h"
#include "base/clock.h"
#include "sinks/otlp/cloexec.h"
#include "sinks/otlp/lookup.h"

/* Long enough for a resolver that turns to its second server after five seconds, and short enough
 * to tell soon that an address swallows packets. */
#define CONNECT_TIMEOUT_MS 8000L

/* libcurl keeps every line of the head, and not every version has a limit. */
enum {
    HEAD_LIMIT = 64 * 1024
};

/* CURLMOPT_QUICK_EXIT, which only the newest versions know and need: they pool their lookups. */
#define MULTI_QUICK_EXIT ((CURLMoption)(CURLOPTTYPE_LONG + 21))

struct http {
    CURLM *multi; /* only so that a request can be interrupted */
    CURL *easy;
    struct curl_slist *headers;
    const char *content_type;
    bool is_gzip;
    int64_t timeout;
    atomic_bool interrupted;
    char *url;
    char *proxy;
    bool refuses_lookups;
    struct buf body;
    size_t n_head_bytes;
    bool head_has_ended;
    bool too_long;
    char error[CURL_ERROR_SIZE];
};

/* libcurl takes a connection that closes within the head for a whole, empty reply. */
static size_t on_head_line(char *bytes, size_t one, size_t len, void *context)
{
    (void)one;
    struct http *http = context;
    struct str line = str_trim((struct str){bytes, len});
    if (!line.len || str_starts_with(line, STR("HTTP/")))
        http->head_has_ended = !line.len;
    http->n_head_bytes += len;
    http->too_long = http->n_head_bytes > HEAD_LIMIT;
    return http->too_long ? CURL_WRITEFUNC_ERROR : len;
}

static size_t on_body(char *bytes, size_t one, size_t len, void *context)
{
    (void)one;
    struct http *http = context;
    http->too_long = http->body.len + len > HTTP_REPLY_LIMIT;
    if (!http->too_long)
        buf_put(&http->body, (struct str){bytes, len});
    return http->too_long || http->body.failed ? CURL_WRITEFUNC_ERROR : len;
}

static curl_socket_t on_open_socket(void *, curlsocktype, struct curl_sockaddr *to)
{
    return socket(to->family, to->socktype | SOCK_CLOEXEC, to->protocol);
}

static int on_resolver_start(void *, void *, void *context)
{
    return ((struct http *)context)->refuses_lookups;
}

static bool add_header(struct curl_slist **list, const char *line)
{
    struct curl_slist *longer = line ? curl_slist_append(*list, line) : NULL;
    if (longer)
        *list = longer;
    return longer;
}

bool http_set_headers(struct http *http, const struct name_value *headers, size_t n_headers)
{
    struct curl_slist *list = NULL;
    /* Without the empty Expect, a large body can wait a second for a "100 Continue". */
    bool made = add_header(&list, http->content_type) && add_header(&list, "Expect:") &&
                (!http->is_gzip || add_header(&list, "Content-Encoding: gzip"));
    for (size_t i = 0; made && i < n_headers; i++) {
        struct str value = str_trim(headers[i].value);
        struct buf line = {0};
        buf_put(&line, headers[i].name);
        /* To libcurl "name:" removes a header, and "name;" sends an empty one. */
        buf_put(&line, value.len ? STR(": ") : STR(";"));
        buf_put(&line, value);
        made = add_header(&list, buf_cstr(&line));
        buf_free(&line);
    }
    if (!made || curl_easy_setopt(http->easy, CURLOPT_HTTPHEADER, list) != CURLE_OK) {
        curl_slist_free_all(list);
        return false;
    }
    curl_slist_free_all(http->headers);
    http->headers = list;
    return true;
}

static bool set_options(struct http *http, const struct otlp_options *options)
{
#define SET(option, value) (curl_easy_setopt(http->easy, CURLOPT_##option, value) == CURLE_OK)
    bool request = SET(URL, options->url) && SET(PATH_AS_IS, 1L) &&
                   SET(PROTOCOLS_STR, "http,https") &&
                   SET(USERAGENT, "harness-telemetry-OTLP-Exporter-C/" PROJECT_VERSION) &&
                   SET(TCP_KEEPALIVE, 1L) && SET(UPLOAD_BUFFERSIZE, 256 * 1024L) &&
                   SET(CONNECTTIMEOUT_MS, CONNECT_TIMEOUT_MS);
    bool reply = SET(HEADERFUNCTION, on_head_line) && SET(HEADERDATA, http) &&
                 SET(WRITEFUNCTION, on_body) && SET(WRITEDATA, http) &&
                 SET(ERRORBUFFER, http->error);
    /* Both are always set, or libcurl would read the process's environment. */
    bool proxy = SET(PROXY, options->proxy ? options->proxy : "") &&
                 SET(NOPROXY, options->no_proxy ? options->no_proxy : "");
    /* An own CA replaces the system's. */
    bool tls = (!options->certificate ||
                (SET(CAINFO, options->certificate) && SET(CAPATH, (char *)NULL))) &&
               (!options->client_certificate || SET(SSLCERT, options->client_certificate)) &&
               (!options->client_key || (SET(SSLKEY, options->client_key) &&
                                         SET(KEYPASSWD, ""))); /* never prompt on the terminal */
    /* QUICK_EXIT leaves a hung name lookup behind, where the timeout would wait for it. */
    /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): newer than these headers */
    curl_multi_setopt(http->multi, MULTI_QUICK_EXIT, 1L);
    bool manners =
        SET(NOSIGNAL, 1L) && SET(QUICK_EXIT, 1L) && SET(OPENSOCKETFUNCTION, on_open_socket) &&
        SET(RESOLVER_START_FUNCTION, on_resolver_start) && SET(RESOLVER_START_DATA, http);
#undef SET
    return request && reply && proxy && tls && manners;
}

struct http *http_new(const struct otlp_options *options)
{
    /* Never cleaned up: a lookup that was left behind may still be running in libcurl. */
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return NULL;
    struct http *http = calloc(1, sizeof *http);
    if (!http)
        return NULL;
    http->content_type = options->protocol == PROTOCOL_JSON
                             ? "Content-Type: application/json"
                             : "Content-Type: application/x-protobuf";
    http->is_gzip = options->gzip;
    http->timeout = options->timeout;
    http->url = strdup(options->url);
    http->proxy = strdup(options->proxy ? options->proxy : "");
    if (http->url && http->proxy && (http->multi = cloexec_multi_init()) &&
        (http->easy = curl_easy_init()) &&
        http_set_headers(http, options->headers, options->n_headers) && set_options(http, options))
        return http;
    http_free(http);
    return NULL;
}

void http_free(struct http *http)
{
    if (!http)
        return;
    curl_easy_cleanup(http->easy);
    curl_multi_cleanup(http->multi);
    curl_slist_free_all(http->headers);
    buf_free(&http->body);
    free(http->url);
    free(http->proxy);
    free(http);
}

static CURLcode run_until_done(struct http *http)
{
    while (!http->interrupted) {
        int n_running, n_messages;
        CURLMcode status = curl_multi_perform(http->multi, &n_running);
        CURLMsg *message = curl_multi_info_read(http->multi, &n_messages);
        if (message)
            return message->data.result;
        if (status != CURLM_OK || curl_multi_poll(http->multi, NULL, 0, INT_MAX, NULL) != CURLM_OK)
            return CURLE_OUT_OF_MEMORY;
    }
    return CURLE_ABORTED_BY_CALLBACK;
}

static CURLcode perform(struct http *http, long timeout_ms)
{
    curl_easy_setopt(http->easy, CURLOPT_TIMEOUT_MS, timeout_ms);
    if (curl_multi_add_handle(http->multi, http->easy) != CURLM_OK)
        return CURLE_OUT_OF_MEMORY;
    CURLcode result = run_until_done(http);
    curl_multi_remove_handle(http->multi, http->easy);
    return result;
}

static CURLcode perform_after_lookup(struct http *http, bool of_proxy, long timeout_ms)
{
    struct lookup_request request = {
        .url = of_proxy ? http->proxy : http->url,
        .is_proxy = of_proxy,
        .timeout_ms = timeout_ms,
        .max_wait_ms = CONNECT_TIMEOUT_MS,
        .multi = http->multi,
        .interrupted = &http->interrupted,
    };
    struct curl_slist *answer;
    http->error[0] = '\0';
    CURLcode result = lookup_host(&request, &answer, http->error);
    if (result != CURLE_OK)
        return result;
    curl_easy_setopt(http->easy, CURLOPT_RESOLVE, answer);
    result = perform(http, request.timeout_ms);
    curl_easy_setopt(http->easy, CURLOPT_RESOLVE, (struct curl_slist *)NULL);
    curl_slist_free_all(answer);
    return result;
}

static CURLcode transfer(struct http *http, struct str body, int64_t timeout)
{
    /* Zero would mean no limit. */
    long milliseconds = (long)MAX_OF(timeout / MILLISECOND, 1);
    curl_easy_setopt(http->easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)body.len);
    curl_easy_setopt(http->easy, CURLOPT_POSTFIELDS, body.data);

    /* Refusing libcurl its lookup shows whether it needs one, and of which name. */
    http->refuses_lookups = cloexec_is_needed();
    CURLcode result = perform(http, milliseconds);
    bool of_proxy = result == CURLE_COULDNT_RESOLVE_PROXY;
    if (!http->refuses_lookups || !(of_proxy || result == CURLE_COULDNT_RESOLVE_HOST))
        return result;
    http->refuses_lookups = false;
    return perform_after_lookup(http, of_proxy, milliseconds);
}

static struct str reply_header(const struct http *http, const char *name)
{
    struct curl_header *header;
    bool found = curl_easy_header(http->easy, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK;
    return found ? str_from(header->value) : STR("");
}

struct http_reply http_post(struct http *http, struct str body, int64_t time_left)
{
    buf_clear(&http->body);
    http->n_head_bytes = 0;
    http->head_has_ended = http->too_long = false;
    http->error[0] = '\0';
    CURLcode result = transfer(http, body, MIN_OF(http->timeout, time_left));
    if (result == CURLE_OK && !http->head_has_ended)
        result = CURLE_PARTIAL_FILE;

    struct http_reply reply = {.too_long = http->too_long};
    if (result == CURLE_OK || http->too_long)
        reply.body = buf_str(&http->body);
    if (result != CURLE_OK) {
        reply.error = curl_easy_strerror(result);
        reply.error_detail = str_from(http->error);
    }
    /* A request that never began leaves the last one's answer in the handle. */
    if (result == CURLE_OUT_OF_MEMORY || result == CURLE_ABORTED_BY_CALLBACK)
        return reply;
    curl_easy_getinfo(http->easy, CURLINFO_RESPONSE_CODE, &reply.status);
    reply.retry_after = reply_header(http, "Retry-After");
    reply.content_type = reply_header(http, "Content-Type");
    return reply;
}

void http_interrupt(struct http *http)
{
    http->interrupted = true;
    curl_multi_wakeup(http->multi);
}
