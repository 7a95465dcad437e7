/* The commands. Each returns the program's exit status. */
#pragma once

#include "options.h"

enum {
    EXIT_OK = 0,   /* all that was consented to arrived */
    EXIT_LOSS = 1, /* something was lost or unreadable */
    EXIT_USAGE = 2 /* the command line or the configuration is wrong */
};

int run_export(const struct options *options);
int run_watch(const struct options *options);
int run_doctor(const struct options *options);
int run_redact(const struct options *options);
