#include "sinks/otlp/cloexec.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    FIRST_VERSION_THAT_SEALS = 0x080800,
    MAX_TRIES = 100,
};

struct expected_pair cloexec_expect_pair(void)
{
    struct expected_pair pair = {0};
    pair.is_expected = curl_version_info(CURLVERSION_NOW)->version_num < FIRST_VERSION_THAT_SEALS &&
                       socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair.fds) == 0;
    if (pair.is_expected) {
        close(pair.fds[0]);
        close(pair.fds[1]);
    }
    return pair;
}

/* Anything else under that number is the host's, and stays as it is. */
static bool seal_if_open_socket(int fd)
{
    int domain;
    socklen_t size = sizeof domain;
    return getsockopt(fd, SOL_SOCKET, SO_DOMAIN, &domain, &size) == 0 && domain == AF_UNIX &&
           fcntl(fd, F_GETFD) == 0 && fcntl(fd, F_SETFD, FD_CLOEXEC) == 0;
}

bool cloexec_seal_pair(struct expected_pair *pair)
{
    if (!pair->is_expected)
        return true;
    pair->is_expected = false;
    return seal_if_open_socket(pair->fds[0]) + seal_if_open_socket(pair->fds[1]) == 2;
}

CURLM *cloexec_multi_init(void)
{
    for (int n_tries = 1;; n_tries++) {
        struct expected_pair pair = cloexec_expect_pair();
        CURLM *multi = curl_multi_init();
        if (!multi || cloexec_seal_pair(&pair) || n_tries == MAX_TRIES)
            return multi;
        curl_multi_cleanup(multi);
    }
}
