#include "harness_telemetry_loader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define PREFIX "harness_telemetry_"

/* The caller's buffer. `len` counts on past its end. */
struct page {
    char *buffer;
    uint64_t capacity;
    uint64_t len;
    const struct family *announced;
};

struct family {
    const char *name;
    const char *type;
    const char *help;
    void (*put)(struct page *page, const struct family *family, const ht_signal_stats *signal);
};

__attribute__((format(printf, 2, 3))) static void put(struct page *page, const char *format, ...)
{
    uint64_t room = page->len < page->capacity ? page->capacity - page->len : 0;
    va_list args;
    va_start(args, format);
    page->len += (uint64_t)vsnprintf(room ? page->buffer + page->len : NULL, room, format, args);
    va_end(args);
}

/* A sample up to the end of its signal label. A family with no sample is not even announced. */
static void begin_sample(struct page *page, const struct family *family,
                         const ht_signal_stats *signal)
{
    if (page->announced != family) {
        put(page, "# HELP %s %s\n", family->name, family->help);
        put(page, "# TYPE %s %s\n", family->name, family->type);
        page->announced = family;
    }
    put(page, "%s{signal=\"", family->name);
    for (size_t i = 0; i < sizeof signal->name && signal->name[i]; i++) {
        char c = signal->name[i];
        put(page, "%s%c", strchr("\\\"\n", c) ? "\\" : "", c == '\n' ? 'n' : c);
    }
    put(page, "\"");
}

static void put_count(struct page *page, const struct family *family, const ht_signal_stats *signal,
                      const char *label, uint64_t count)
{
    begin_sample(page, family, signal);
    put(page, "%s} %" PRIu64 "\n", label, count);
}

static void put_items(struct page *page, const struct family *family, const ht_signal_stats *signal)
{
    put_count(page, family, signal, ",outcome=\"exported\"", signal->exported);
    put_count(page, family, signal, ",outcome=\"rejected\"", signal->rejected);
    put_count(page, family, signal, ",outcome=\"failed\"", signal->failed);
    put_count(page, family, signal, ",outcome=\"dropped_queue\"", signal->dropped_queue);
    put_count(page, family, signal, ",outcome=\"dropped_observer\"", signal->dropped_observer);
}

static void put_requests(struct page *page, const struct family *family,
                         const ht_signal_stats *signal)
{
    put_count(page, family, signal, ",result=\"success\"", signal->requests_success);
    put_count(page, family, signal, ",result=\"retryable\"", signal->requests_retryable);
    put_count(page, family, signal, ",result=\"permanent\"", signal->requests_permanent);
}

static void put_queue(struct page *page, const struct family *family, const ht_signal_stats *signal)
{
    put_count(page, family, signal, "", signal->queue_length);
}

static void put_backlog(struct page *page, const struct family *family,
                        const ht_signal_stats *signal)
{
    put_count(page, family, signal, "", signal->backlog);
}

/* In integers, because %f would follow the host's locale. */
static void put_last_success(struct page *page, const struct family *family,
                             const ht_signal_stats *signal)
{
    if (signal->last_success_at <= 0)
        return;
    int64_t milliseconds = signal->last_success_at / 1000000;
    begin_sample(page, family, signal);
    put(page, "} %" PRId64 ".%03" PRId64 "\n", milliseconds / 1000, milliseconds % 1000);
}

static const struct family families[] = {
    {PREFIX "items_total", "counter", "Records, spans or lines, by what became of them.",
     put_items},
    {PREFIX "requests_total", "counter", "Export requests or file writes, by result.",
     put_requests},
    {PREFIX "queue_items", "gauge", "Records, spans or lines waiting in the queue.", put_queue},
    {PREFIX "backlog_items", "gauge",
     "Items that are not delivered yet, and that the host can offer again.", put_backlog},
    {PREFIX "last_success_timestamp_seconds", "gauge", "When a delivery last succeeded.",
     put_last_success},
};

/* The host's array has the stride of the header that the host was built with. */
static ht_signal_stats signal_at(const ht_stats *stats, uint64_t index)
{
    ht_signal_stats signal = {0};
    size_t stride = stats->signals->size;
    memcpy(&signal, (const char *)stats->signals + index * stride,
           stride < sizeof signal ? stride : sizeof signal);
    return signal;
}

uint64_t ht_stats_prometheus(const ht_stats *stats, char *buffer, uint64_t capacity)
{
    struct page page = {.buffer = buffer, .capacity = capacity};
    if (capacity)
        buffer[0] = '\0';
    for (size_t f = 0; f < sizeof families / sizeof families[0]; f++) {
        for (uint64_t i = 0; i < stats->n_signals && i < stats->max_signals; i++) {
            ht_signal_stats signal = signal_at(stats, i);
            families[f].put(&page, &families[f], &signal);
        }
    }
    return page.len;
}
