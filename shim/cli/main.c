#include <errno.h>
#include <stdio.h>

#include "cli.h"
#include "harness_telemetry.h"
#include "say.h"

static int run(const struct options *options)
{
    switch (options->command) {
    case COMMAND_EXPORT:
        return run_export(options);
    case COMMAND_WATCH:
    case COMMAND_DOCTOR:
        complain("this command is not built yet");
        return EXIT_USAGE;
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

int main(int argc, char **argv)
{
    struct options options;
    int status = options_parse(&options, argc, argv) ? run(&options) : EXIT_USAGE;
    options_deinit(&options);

    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write to standard output: %s", strerror(errno));
        return MAX_OF(status, EXIT_LOSS);
    }
    return status;
}
