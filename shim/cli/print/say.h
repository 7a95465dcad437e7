/* Standard error. Whatever the text holds, each call writes one line, whole, from any thread. */
#pragma once

#include "harness_telemetry.h"

#include "base/str.h"

struct field {
    const char *key;
    struct str value;
};

/* "LEVEL message key=value ...". The values may come from an input, so they are redacted. */
void say_fields(uint32_t level, const char *message, const struct field *fields, size_t n_fields);
/* SAY(HT_LOG_INFO, "session withheld", {"session", id}, {"reason", STR("...")}) */
#define SAY(level, message, ...)                                    \
    say_fields(level, message, (const struct field[]){__VA_ARGS__}, \
               sizeof((const struct field[]){__VA_ARGS__}) / sizeof(struct field))
/* The same for a plugin's line, which holds no credential. Debug lines are left out. */
void say_entry(const ht_log_entry *entry);

/* A line with no prefix, for errors that start with the file at fault. */
__attribute__((format(printf, 1, 2))) void say_line(const char *format, ...);
/* "harness-telemetry: message". Returns false, for the caller to pass on. */
__attribute__((format(printf, 1, 2))) bool complain(const char *format, ...);

/* Shows a line that the next one replaces, or with NULL removes it. For terminals only. */
void say_progress(const char *line);
