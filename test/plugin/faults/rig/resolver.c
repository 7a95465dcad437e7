#include "resolver.h"

#include <dlfcn.h>
#include <netdb.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include <curl/curl.h>

#include "inside.h"
#include "simulation.h"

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

/* Simulated time goes on without a thread of the plugin's that waits here. */
static void wait_for_release(void)
{
    if (is_inside_plugin())
        simulation_leave();
    for (n_waiting++; holds;)
        usleep(1000);
    n_waiting--;
    if (is_inside_plugin())
        simulation_join();
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                struct addrinfo **result)
{
    (void)hints;
    if (holds)
        wait_for_release();
    if (!name || strcmp(name, MOCK_HOST) != 0)
        return EAI_NONAME;

    /* libc makes the result, since libc will free it. */
    typeof(&getaddrinfo) parse_address = dlsym(RTLD_NEXT, "getaddrinfo");
    struct addrinfo numeric = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV,
                               .ai_socktype = SOCK_STREAM};
    return parse_address("127.0.0.1", service, &numeric, result);
}
