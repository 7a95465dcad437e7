#include "sinks/runner/log.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

struct log {
    atomic_uint n_refs;
    pthread_mutex_t lock;
    pthread_cond_t quiet;
    log_callback *callback; /* NULL once closed */
    uintptr_t context;
    unsigned n_running;
};

struct log *log_new(log_callback *callback, uintptr_t context)
{
    struct log *log = malloc(sizeof *log);
    if (!log)
        return NULL;
    *log = (struct log){.n_refs = 1, .callback = callback, .context = context};
    pthread_mutex_init(&log->lock, NULL);
    pthread_cond_init(&log->quiet, NULL);
    return log;
}

struct log *log_ref(struct log *log)
{
    atomic_fetch_add(&log->n_refs, 1);
    return log;
}

void log_unref(struct log *log)
{
    if (!log || atomic_fetch_sub(&log->n_refs, 1) > 1)
        return;
    pthread_cond_destroy(&log->quiet);
    pthread_mutex_destroy(&log->lock);
    free(log);
}

void log_close(struct log *log)
{
    if (!log)
        return;
    pthread_mutex_lock(&log->lock);
    log->callback = NULL;
    while (log->n_running)
        pthread_cond_wait(&log->quiet, &log->lock);
    pthread_mutex_unlock(&log->lock);
}

void log_write(struct log *log, uint32_t level, const char *message,
               const struct name_value *fields, size_t n_fields)
{
    ht_field copies[LOG_MAX_FIELDS];
    ht_log_entry entry = {
        .size = sizeof entry,
        .level = level,
        .message = {message, strlen(message)},
        .fields = copies,
        .n_fields = MIN_OF(n_fields, LOG_MAX_FIELDS),
    };
    for (size_t i = 0; i < entry.n_fields; i++) {
        copies[i].key = (ht_str){fields[i].name.data, fields[i].name.len};
        copies[i].value = (ht_str){fields[i].value.data, fields[i].value.len};
    }

    pthread_mutex_lock(&log->lock);
    log_callback *callback = log->callback;
    if (callback) {
        log->n_running++;
        pthread_mutex_unlock(&log->lock);
        callback(log->context, &entry);
        pthread_mutex_lock(&log->lock);
        if (--log->n_running == 0)
            pthread_cond_broadcast(&log->quiet);
    }
    pthread_mutex_unlock(&log->lock);
}

struct str log_number(char digits[24], uint64_t number)
{
    return (struct str){digits, (size_t)snprintf(digits, 24, "%" PRIu64, number)};
}
