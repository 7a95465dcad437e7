/* The end of a test program's main. */
#pragma once

#include <check.h>

/* Runs the tests, each in its own process, and returns the exit status. */
#define RUN_TESTS(name, ...) run_tests(name, (const TTest *const[]){__VA_ARGS__, NULL})
int run_tests(const char *name, const TTest *const *tests);
