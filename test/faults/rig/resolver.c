#include "resolver.h"

#include <dlfcn.h>
#include <netdb.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include <curl/curl.h>

static atomic_bool holds;
static atomic_size_t n_waiting;

bool resolver_is_mocked(void)
{
    return !curl_version_info(CURLVERSION_NOW)->ares;
}

void resolver_hold(bool is_held)
{
    holds = is_held;
}

size_t resolver_n_waiting(void)
{
    return n_waiting;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                struct addrinfo **result)
{
    (void)hints;
    for (n_waiting++; holds;)
        usleep(1000);
    n_waiting--;
    if (!name || strcmp(name, MOCK_HOST) != 0)
        return EAI_NONAME;

    /* libc makes the result, since libc will free it. */
    __typeof__(getaddrinfo) *parse_address = dlsym(RTLD_NEXT, "getaddrinfo");
    struct addrinfo numeric = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV,
                               .ai_socktype = SOCK_STREAM};
    return parse_address("127.0.0.1", service, &numeric, result);
}
