/* The headers, and the secrets to mask, of an instance whose env_file can rotate them. All of its
 * threads share this, and one that was abandoned may hold it last. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "sinks/sink.h"

struct signal_headers {
    const struct sink_type *sink; /* NULL unless it sends OTLP */
    const struct name_value *list;
    size_t n;
    unsigned version; /* zero for those that the sink was opened with */
};

struct credential_values {
    struct signal_headers headers[MAX_SIGNALS];
    const struct secret *secrets; /* the present ones, and those that they replaced */
    size_t n_secrets;
};

struct credentials {
    /* Reads env_file, and keeps the old headers if that fails. It may log: hold no lock. Returns
     * false only when memory ran out. */
    bool (*reread)(struct credentials *credentials);
    void (*free)(struct credentials *credentials);
    struct environment environment;
    atomic_uint n_refs;

    atomic_uint version; /* of the values; zero for those of the sinks' options */
    pthread_mutex_t lock;
    struct credential_values values; /* copy what you need before you let go of the lock */
};

/* Both take NULL, which stands for credentials that never change. */
static inline struct credentials *credentials_ref(struct credentials *credentials)
{
    if (credentials)
        credentials->n_refs++;
    return credentials;
}

static inline void credentials_unref(struct credentials *credentials)
{
    if (credentials && --credentials->n_refs == 0)
        credentials->free(credentials);
}
