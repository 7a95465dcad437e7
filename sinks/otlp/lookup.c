#include "sinks/otlp/lookup.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/buf.h"
#include "base/clock.h"
#include "sinks/runner/thread.h"

struct lookup {
    struct thread thread;
    char *host;
    char *port;
    struct addrinfo *addresses; /* may be read once is_done */
    atomic_bool is_done;
    pthread_mutex_t lock;
    CURLM *to_wake; /* under the lock; NULL once nobody waits */
};

static void lookup_free(void *owner)
{
    struct lookup *lookup = owner;
    if (lookup->addresses)
        freeaddrinfo(lookup->addresses);
    curl_free(lookup->host);
    curl_free(lookup->port);
    pthread_mutex_destroy(&lookup->lock);
    free(lookup);
}

static void lookup_run(void *owner)
{
    struct lookup *lookup = owner;
    struct addrinfo *addresses;
    if (getaddrinfo(lookup->host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM},
                    &addresses) == 0)
        lookup->addresses = addresses;
    lookup->is_done = true;
    pthread_mutex_lock(&lookup->lock);
    if (lookup->to_wake)
        curl_multi_wakeup(lookup->to_wake);
    pthread_mutex_unlock(&lookup->lock);
}

static bool read_url(struct lookup *lookup, const struct lookup_request *request)
{
    CURLU *url = curl_url();
    bool ok = url && !curl_url_set(url, CURLUPART_URL, request->url, CURLU_NON_SUPPORT_SCHEME) &&
              !curl_url_get(url, CURLUPART_HOST, &lookup->host, 0);
    /* Without a port, a proxy has 1080 unless it speaks TLS. */
    bool is_plain_proxy =
        request->is_proxy && !str_equal_fold(str_head(str_from(request->url), 6), STR("https:"));
    if (ok)
        curl_url_get(url, CURLUPART_PORT, &lookup->port, is_plain_proxy ? 0 : CURLU_DEFAULT_PORT);
    curl_url_cleanup(url);
    return ok;
}

/* libcurl asks nobody about an address or about localhost, and it alone can spell a name that is
 * not ASCII. */
static bool is_left_to_libcurl(const char *host)
{
    for (const char *at = host; *at; at++) {
        if (*at & 0x80)
            return true;
    }
    const char *dot = strrchr(host, '.');
    return host[0] == '[' || inet_pton(AF_INET, host, &(struct in_addr){}) == 1 ||
           str_equal_fold(str_from(dot ? dot + 1 : host), STR("localhost"));
}

/* On the clock of libcurl's own timeouts. */
static long milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

/* Takes the time that it waited from the request's timeout. */
static CURLcode await(const struct lookup *lookup, struct lookup_request *request)
{
    long started_at = milliseconds_now();
    long waited = 0;
    for (; !lookup->is_done; waited = milliseconds_now() - started_at) {
        long time_left = MIN_OF(request->timeout_ms, request->max_wait_ms) - waited;
        if (*request->interrupted)
            return CURLE_ABORTED_BY_CALLBACK;
        if (time_left <= 0)
            return CURLE_OPERATION_TIMEDOUT;
        if (curl_multi_poll(request->multi, NULL, 0, (int)time_left, NULL) != CURLM_OK)
            return CURLE_OUT_OF_MEMORY;
    }
    request->timeout_ms = MAX_OF(request->timeout_ms - waited, 1);
    if (lookup->addresses)
        return CURLE_OK;
    return request->is_proxy ? CURLE_COULDNT_RESOLVE_PROXY : CURLE_COULDNT_RESOLVE_HOST;
}

/* "+HOST:PORT:ADDRESS,...", where the plus lets it expire from libcurl's cache as usual. */
static struct curl_slist *answer_of(const struct lookup *lookup)
{
    struct buf entry = {};
    buf_printf(&entry, "+%s:%s", lookup->host, lookup->port ? lookup->port : "1080");
    char separator = ':';
    for (const struct addrinfo *at = lookup->addresses; at; at = at->ai_next) {
        char text[NI_MAXHOST];
        if (getnameinfo(at->ai_addr, at->ai_addrlen, text, sizeof text, NULL, 0, NI_NUMERICHOST))
            continue;
        /* The list has no place for an address's zone. */
        buf_printf(&entry, "%c%.*s", separator, (int)strcspn(text, "%"), text);
        separator = ',';
    }
    struct curl_slist *answer = buf_cstr(&entry) ? curl_slist_append(NULL, entry.data) : NULL;
    buf_free(&entry);
    return answer;
}

CURLcode lookup_host(struct lookup_request *request, struct curl_slist **answer,
                     char error[static CURL_ERROR_SIZE])
{
    *answer = NULL;
    struct lookup *lookup = calloc(1, sizeof *lookup);
    if (!lookup)
        return CURLE_OUT_OF_MEMORY;
    pthread_mutex_init(&lookup->lock, NULL);
    lookup->to_wake = request->multi;
    bool is_needed = read_url(lookup, request) && !is_left_to_libcurl(lookup->host);
    if (!is_needed || !thread_start(&lookup->thread, (struct thread_job){"lookup", lookup_run,
                                                                         lookup_free, lookup})) {
        lookup_free(lookup);
        return is_needed ? CURLE_OUT_OF_MEMORY : CURLE_OK;
    }

    CURLcode result = await(lookup, request);
    if (result != CURLE_OK)
        snprintf(error, CURL_ERROR_SIZE, "Could not resolve %s: %s",
                 request->is_proxy ? "proxy" : "host", lookup->host);
    else if (!(*answer = answer_of(lookup)))
        result = CURLE_OUT_OF_MEMORY;

    pthread_mutex_lock(&lookup->lock);
    lookup->to_wake = NULL;
    pthread_mutex_unlock(&lookup->lock);
    /* A thread that has its answer is about to end, and must not outlast a shutdown. */
    if (lookup->is_done)
        thread_wait(&lookup->thread, NEVER);
    thread_release(&lookup->thread);
    return result;
}
