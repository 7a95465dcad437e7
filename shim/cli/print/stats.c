#include "stats.h"

#include <inttypes.h>

#include "harness_telemetry_loader.h"

#include "report.h"
#include "text.h"

#include "base/timestamp.h"

static void put_text(struct buf *out, const struct snapshot *snapshot)
{
    if (!snapshot->stats.n_signals)
        return;
    struct buf rows = {0};
    buf_put(&rows, STR("SIGNAL\tEXPORTED\tREJECTED\tFAILED\tDROPPED_QUEUE\tDROPPED_OBSERVER\t"
                       "QUEUED\tBACKLOG\tREQUESTS\tLAST_SUCCESS\n"));
    FOR_EACH_SIGNAL (signal, snapshot) {
        text_put(&rows, str_from(signal->name));
        uint64_t counts[] = {signal->exported,      signal->rejected,         signal->failed,
                             signal->dropped_queue, signal->dropped_observer, signal->queue_length,
                             signal->backlog};
        for (size_t i = 0; i < ARRAY_LEN(counts); i++)
            buf_printf(&rows, "\t%" PRIu64, counts[i]);

        buf_printf(&rows, "\t%" PRIu64 " ok", signal->requests_success);
        if (signal->requests_retryable)
            buf_printf(&rows, ", %" PRIu64 " retryable", signal->requests_retryable);
        if (signal->requests_permanent)
            buf_printf(&rows, ", %" PRIu64 " permanent", signal->requests_permanent);
        buf_put_char(&rows, '\t');
        if (signal->last_success_at > 0)
            timestamp_put(&rows, signal->last_success_at);
        else
            buf_put(&rows, STR("never"));
        buf_put_char(&rows, '\n');
    }
    text_put_table(out, &rows);
    buf_free(&rows);

    FOR_EACH_SIGNAL (signal, snapshot) {
        if (!*signal->last_error)
            continue;
        text_put(out, str_from(signal->name));
        buf_put(out, STR(": last error: "));
        text_put(out, str_from(signal->last_error));
        buf_put_char(out, '\n');
    }
}

static void report_signal(struct report *report, const ht_signal_stats *signal)
{
    json_object *object = report_object(report, report->root, signal->name);
    report_count(report, object, "exported", signal->exported);
    report_count(report, object, "rejected", signal->rejected);
    report_count(report, object, "failed", signal->failed);
    report_count(report, object, "dropped_queue", signal->dropped_queue);
    report_count(report, object, "dropped_observer", signal->dropped_observer);
    report_count(report, object, "requests_success", signal->requests_success);
    report_count(report, object, "requests_retryable", signal->requests_retryable);
    report_count(report, object, "requests_permanent", signal->requests_permanent);
    report_count(report, object, "queue_length", signal->queue_length);
    report_count(report, object, "backlog", signal->backlog);

    struct buf time = {0};
    if (signal->last_success_at > 0)
        timestamp_put(&time, signal->last_success_at);
    report_text(report, object, "last_success", buf_str(&time));
    report->failed |= time.failed;
    buf_free(&time);
    report_text(report, object, "last_error", str_from(signal->last_error));
}

static void put_json(struct buf *out, const struct snapshot *snapshot)
{
    struct report report = report_begin();
    FOR_EACH_SIGNAL (signal, snapshot)
        report_signal(&report, signal);
    report_end(&report, out, JSON_C_TO_STRING_PLAIN);
}

static void put_prometheus(struct buf *out, const struct snapshot *snapshot)
{
    size_t size = ht_stats_prometheus(&snapshot->stats, NULL, 0) + 1;
    if (buf_reserve(out, size))
        out->len += ht_stats_prometheus(&snapshot->stats, out->data + out->len, size);
}

void stats_put(struct buf *out, const struct snapshot *snapshot, enum stats_format format)
{
    switch (format) {
    case STATS_TEXT:
        put_text(out, snapshot);
        break;
    case STATS_JSON:
        put_json(out, snapshot);
        break;
    case STATS_PROMETHEUS:
        put_prometheus(out, snapshot);
        break;
    }
}
