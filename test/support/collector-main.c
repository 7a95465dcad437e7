/* A collector for demonstrations, scripts and benchmarks. It prints its port, serves until
 * SIGINT or SIGTERM, and then prints what it received. */
#include <getopt.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>

#include "collector.h"
#include "must.h"

static const char usage[] = "usage: collector [--save DIR] [--status CODE] [--hang] [--refuse]\n";

struct service {
    const char *folder;
    struct reply reply;
    _Atomic size_t n_bytes;
};

/* As 000000-logs.json, or .pb. The rename keeps a reader from seeing half a body. */
static void save(const char *folder, const struct request *request)
{
    char partial[PATH_MAX];
    char whole[PATH_MAX];
    snprintf(partial, sizeof partial, "%s/.%zu", folder, request->number);
    snprintf(whole, sizeof whole, "%s/%06zu-%s.%s", folder, request->number,
             basename(request->path), request_is_protobuf(request) ? "pb" : "json");

    FILE *file = fopen(partial, "we");
    MUST(file);
    MUST(fwrite(request->body.data, 1, request->body.len, file) == request->body.len);
    MUST(fclose(file) == 0 && rename(partial, whole) == 0);
}

static struct reply receive(void *context, const struct request *request)
{
    struct service *service = context;
    service->n_bytes += request->wire_len;
    if (service->folder)
        save(service->folder, request);
    return service->reply;
}

int main(int argc, char **argv)
{
    static const struct option flags[] = {
        {"save", required_argument, NULL, 'd'},
        {"status", required_argument, NULL, 's'},
        {"hang", no_argument, NULL, 'h'},
        {"refuse", no_argument, NULL, 'r'},
        {0},
    };
    struct service service = {0};
    struct collector_options options = {.script = receive, .context = &service, .forget = true};
    int flag;
    while ((flag = getopt_long(argc, argv, "", flags, NULL)) != -1 && flag != '?') {
        if (flag == 'd')
            service.folder = optarg;
        else if (flag == 's')
            service.reply.status = (int)strtol(optarg, NULL, 10);
        else if (flag == 'h')
            service.reply.action = REPLY_HANG;
        else
            options.refuse = true;
    }
    if (flag == '?' || optind < argc) {
        fputs(usage, stderr);
        return 2;
    }
    options.leave_gzip = !service.folder;

    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGINT);
    sigaddset(&stop, SIGTERM);
    sigprocmask(SIG_BLOCK, &stop, NULL);

    struct collector *collector = collector_start(&options);
    printf("%d\n", collector_port(collector));
    fflush(stdout);
    sigwaitinfo(&stop, NULL);
    printf("requests=%zu connections=%zu bytes=%zu\n", collector_n_requests(collector),
           collector_n_connections(collector), service.n_bytes);
    collector_stop(collector);
    return 0;
}
