/* Before 8.8, libcurl makes a socket pair for each multi handle and each name lookup, which the
 * host's children would inherit. It has no hook for either and does not tell their numbers, and a
 * guess could strike a descriptor of the host's. So the first is replaced, here, and the second is
 * avoided, by lookup.h. */
#pragma once

#include <curl/curl.h>

bool cloexec_is_needed(void);

/* curl_multi_init, with a pair that is close-on-exec from the start. Before Linux 5.9, or where
 * close_range is forbidden, the pair is libcurl's own, and is inherited. It carries no data. */
CURLM *cloexec_multi_init(void);
