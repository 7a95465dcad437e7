/* Before 8.8, libcurl makes a socket pair for each multi handle and each name lookup that the
 * host's children would inherit, and it has no hook for either. Descriptors are handed out lowest
 * first, so the pair's numbers can be learnt beforehand, and the pair sealed afterwards. */
#pragma once

#include <stdbool.h>

#include <curl/curl.h>

struct expected_pair {
    bool is_expected;
    int fds[2];
};

/* Call just before libcurl makes a pair. */
struct expected_pair cloexec_expect_pair(void);
/* False if a pair was expected, but another thread took or freed a number in between. */
bool cloexec_seal_pair(struct expected_pair *pair);

/* curl_multi_init, with its pair sealed. */
CURLM *cloexec_multi_init(void);
