/* Looks a name up in libcurl's place, on a thread that can be left behind, and with no descriptor
 * for a child to inherit. See cloexec.h. */
#pragma once

#include <stdatomic.h>

#include <curl/curl.h>

struct lookup_request {
    const char *url;
    bool is_proxy;
    long timeout_ms; /* of the whole transfer: the lookup leaves what remains of it */
    long max_wait_ms;
    CURLM *multi; /* to wait on, so that curl_multi_wakeup ends the wait */
    const atomic_bool *interrupted;
};

/* Gives the answer as a list for CURLOPT_RESOLVE, or NULL for a host that libcurl needs no lookup
 * for. A failure has libcurl's code for it, and its details in `error`. */
CURLcode lookup_host(struct lookup_request *request, struct curl_slist **answer,
                     char error[static CURL_ERROR_SIZE]);
