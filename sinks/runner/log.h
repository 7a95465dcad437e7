/* The host's log callback, shared by all threads of an instance. It can be closed while threads
 * that were abandoned still hold it. */
#pragma once

#include "harness_telemetry.h"

#include "sinks/options.h"

struct log;

typedef void log_callback(uintptr_t context, const ht_log_entry *entry);

/* `callback` may be NULL. Returns NULL when out of memory. */
struct log *log_new(log_callback *callback, uintptr_t context);
struct log *log_ref(struct log *log);
void log_unref(struct log *log);

/* Waits for the callbacks that are running. None follows. */
void log_close(struct log *log);

enum {
    LOG_MAX_FIELDS = 16
};

/* Runs the callback, which may be slow: hold no lock. The text must already be fit to show. */
void log_write(struct log *log, uint32_t level, const char *message,
               const struct name_value *fields, size_t n_fields);

/* LOG(log, HT_LOG_WARN, "export failed", {STR("signal"), name}, {STR("error"), text}) */
#define LOG(log, level, message, ...)                                        \
    log_write(log, level, message, (const struct name_value[]){__VA_ARGS__}, \
              sizeof((const struct name_value[]){__VA_ARGS__}) / sizeof(struct name_value))

/* A field's value, in decimal. It lasts as long as the enclosing block. */
#define LOG_NUMBER(number) log_number((char[24]){0}, number)
struct str log_number(char digits[24], uint64_t number);
