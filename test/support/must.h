/* For what a test needs in order to run at all, in code that may run outside Check. */
#pragma once

#include <stdbool.h>

/* Aborts, naming the condition and errno, unless the condition holds. */
#define MUST(condition) ((condition) ? (void)0 : must_fail(#condition, __FILE__, __LINE__))
_Noreturn void must_fail(const char *condition, const char *file, int line);

/* Formats a string that lives as long as the process, so a test has nothing to free. */
__attribute__((format(printf, 1, 2), returns_nonnull)) char *textf(const char *format, ...);
