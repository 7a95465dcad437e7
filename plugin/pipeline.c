#include "plugin/pipeline.h"

#include <stdlib.h>

#include "base/clock.h"
#include "plugin/convert.h"
#include "sinks/runner/thread.h"
#include "sinks/runner/throttle.h"

/* Of the shutdown timeout, a tenth is kept back for stopping the threads, but no more than this. */
#define MAX_STOP_MARGIN (100 * MILLISECOND)

struct pipeline {
    struct intake *intake;
    struct fanout fanout;
    struct log *log;
    struct thread thread;
    atomic_bool is_abandoned;
    _Atomic int64_t host_leaves_by;
    _Atomic uint64_t n_unconverted; /* for want of memory */

    /* The thread's own. */
    struct scrubber *scrubber;
    struct converter converter;
    struct record *chunk[MAX_CHUNK];
    size_t n_records;
    struct throttle throttle;
    uint64_t n_dropped_told;
};

static void hand_on_chunk(struct pipeline *pipeline)
{
    if (!pipeline->n_records)
        return;
    fanout_take(&pipeline->fanout, pipeline->chunk, pipeline->n_records);
    intake_finish(pipeline->intake, pipeline->n_records);
    pipeline->n_records = 0;
}

static void take_item(struct pipeline *pipeline, const struct unpacked_item *item)
{
    struct record *record = convert(&pipeline->converter, item, pipeline->fanout.count);
    if (record) {
        pipeline->chunk[pipeline->n_records++] = record;
    } else {
        pipeline->n_unconverted++;
        intake_finish(pipeline->intake, 1);
    }
    if (pipeline->n_records == MAX_CHUNK)
        hand_on_chunk(pipeline);
}

static void take_notice(struct pipeline *pipeline, const ht_item *notice)
{
    hand_on_chunk(pipeline);
    /* Sessions know their harness only as scrubbed. */
    struct buf harness = {0};
    scrub(pipeline->scrubber, &harness, str_of(notice->harness), CAP_ATTRIBUTE);
    if (notice->kind == ITEM_UNKNOWN_PROJECT)
        LOG(pipeline->log, HT_LOG_WARN,
            "telemetry withheld: no project file that was given defines this harness",
            {STR("harness"), harness.failed ? STR("") : buf_str(&harness)});
    else if (notice->kind == HT_ITEM_EXIT && !harness.failed)
        fanout_exit(&pipeline->fanout, buf_str(&harness));
    else
        fanout_flush(&pipeline->fanout);
    buf_free(&harness);
}

static void take_page(struct pipeline *pipeline, struct intake_page page)
{
    while (page.items.len && !pipeline->is_abandoned) {
        struct unpacked_item unpacked;
        page.items = str_skip(page.items, item_unpack(page.items.data, &unpacked));
        if (unpacked.item.kind == HT_ITEM_TOOL || unpacked.item.kind == HT_ITEM_MARK)
            take_item(pipeline, &unpacked);
        else
            take_notice(pipeline, &unpacked.item);
    }
    hand_on_chunk(pipeline);
    if (page.then_flush)
        fanout_flush(&pipeline->fanout);
}

static void warn_of_drops(struct pipeline *pipeline, uint64_t n_dropped)
{
    n_dropped += pipeline->n_unconverted;
    if (n_dropped == pipeline->n_dropped_told ||
        !throttle_count(&pipeline->throttle, "intake", clock_now()))
        return;
    pipeline->n_dropped_told = n_dropped;
    LOG(pipeline->log, HT_LOG_WARN, "telemetry dropped",
        {STR("error"), STR("the intake was full, or memory ran out")},
        {STR("lost"), LOG_NUMBER(n_dropped)});
}

static void run(void *owner)
{
    struct pipeline *pipeline = owner;
    struct intake_page page;
    do {
        page = intake_take(pipeline->intake, fanout_tick(&pipeline->fanout));
        take_page(pipeline, page);
        warn_of_drops(pipeline, page.n_dropped);
    } while (!page.is_last);
    fanout_finish(&pipeline->fanout);

    /* While a signal frees a long queue, any other free may wait for the allocator. So this thread
     * outlasts them, or else the host's patience, and is then the one that is left to clean up. */
    converter_free(&pipeline->converter);
    pipeline->converter = (struct converter){0};
    fanout_wait(&pipeline->fanout, pipeline->host_leaves_by);
}

static void pipeline_free(void *owner)
{
    struct pipeline *pipeline = owner;
    fanout_release(&pipeline->fanout);
    converter_free(&pipeline->converter);
    scrubber_free(pipeline->scrubber);
    intake_free(pipeline->intake);
    log_unref(pipeline->log);
    free(pipeline);
}

struct pipeline *pipeline_start(const struct settings *settings, struct consent *consent,
                                struct log *log, bool lossless)
{
    struct pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline) {
        consent_free(consent);
        return NULL;
    }
    pipeline->log = log_ref(log);
    pipeline->intake = intake_new(settings->sinks.queue_size, lossless, consent);
    pipeline->scrubber = scrubber_new(&settings->sinks, SCRUB_ITEMS);
    converter_init(&pipeline->converter, pipeline->scrubber, settings->omit_prompts);

    struct thread_job job = {"intake", run, pipeline_free, pipeline};
    if (pipeline->intake && pipeline->scrubber &&
        fanout_start(&pipeline->fanout, settings, pipeline->scrubber, log, lossless) &&
        thread_start(&pipeline->thread, job))
        return pipeline;
    /* They have nothing to deliver, so a failed init can leave no thread behind. */
    fanout_finish(&pipeline->fanout);
    fanout_wait(&pipeline->fanout, NEVER);
    pipeline_free(pipeline);
    return NULL;
}

struct intake *pipeline_intake(struct pipeline *pipeline)
{
    return pipeline->intake;
}

/* An item counts in the signals before it leaves the intake, and the intake is read first: so
 * one that is on its way may be seen twice, but is never missed. */
void pipeline_snapshot(struct pipeline *pipeline, struct snapshot *snapshot)
{
    bool is_final = pipeline->is_abandoned;
    struct intake_counts intake = intake_counts(pipeline->intake);
    uint64_t n_waiting = is_final ? 0 : intake.n_taken - intake.n_finished;
    snapshot->totals = (ht_stats){
        .n_signals = pipeline->fanout.count,
        .intake_pending = n_waiting,
        .intake_room = is_final ? 0 : intake.room,
        .intake_room_bytes = is_final ? 0 : intake.room_bytes,
    };
    for (size_t i = 0; i < pipeline->fanout.count; i++) {
        ht_signal_stats *stats = &snapshot->signals[i];
        uint64_t n_reached = runner_stats(pipeline->fanout.signals[i].runner, stats);
        uint64_t n_missed = is_final ? intake.n_taken - n_reached : pipeline->n_unconverted;
        stats->dropped_observer = intake.n_dropped + n_missed;
        stats->room -= MIN_OF(stats->room, n_waiting);
    }
}

void pipeline_stop(struct pipeline *pipeline, int64_t timeout, struct snapshot *snapshot)
{
    int64_t margin = MIN_OF(timeout / 10, MAX_STOP_MARGIN);
    int64_t deadline = clock_after(clock_now(), timeout - margin);
    pipeline->host_leaves_by = clock_after(deadline, margin);
    fanout_advance(&pipeline->fanout, RUNNER_CLOSING);
    intake_close(pipeline->intake);
    thread_wait(&pipeline->thread, deadline);

    pipeline->is_abandoned = true;
    fanout_advance(&pipeline->fanout, RUNNER_ABANDONED);
    pipeline_snapshot(pipeline, snapshot);

    /* Only a thread that is stuck, or has much to free, is left to end alone. */
    thread_wait(&pipeline->thread, clock_after(deadline, margin / 2));
}

void pipeline_release(struct pipeline *pipeline)
{
    if (pipeline)
        thread_release(&pipeline->thread);
}
