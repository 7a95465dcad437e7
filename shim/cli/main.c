#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "cli.h"
#include "harness_telemetry.h"
#include "print/say.h"

static int run(const struct options *options)
{
    switch (options->command) {
    case COMMAND_EXPORT:
        return run_export(options);
    case COMMAND_WATCH:
        return run_watch(options);
    case COMMAND_DOCTOR:
        return run_doctor(options);
    case COMMAND_REDACT:
        return run_redact(options);
    case COMMAND_HELP:
        fputs(options_help, stdout);
        break;
    case COMMAND_VERSION:
        printf("harness-telemetry %s (ABI %d.%d)\n", PROJECT_VERSION, HT_ABI_MAJOR, HT_ABI_MINOR);
        break;
    }
    return EXIT_OK;
}

/* Otherwise a socket or the events file would take the place of a closed standard stream. */
static void fill_standard_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
}

int main(int argc, char **argv)
{
    fill_standard_streams();
    struct options options;
    int status = options_parse(&options, argc, argv) ? run(&options) : EXIT_USAGE;
    options_deinit(&options);

    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write to standard output: %s", strerror(errno));
        return MAX_OF(status, EXIT_LOSS);
    }
    return status;
}
