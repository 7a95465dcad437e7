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
    enum delivery_mode mode;
    struct thread thread;
    atomic_bool is_abandoned;
    _Atomic int64_t shutdown_deadline;

    /* The thread's own. */
    struct scrubber *scrubber;
    struct converter converter;
    struct chunk chunk;
    uint64_t n_unconverted; /* for want of memory */
    struct throttle throttle;
    uint64_t n_dropped_logged;
};

static void hand_on_chunk(struct pipeline *pipeline)
{
    if (!pipeline->chunk.n)
        return;
    fanout_take(&pipeline->fanout, &pipeline->chunk);
    intake_finish(pipeline->intake, pipeline->chunk.n);
    pipeline->chunk.n = 0;
}

static void take_item(struct pipeline *pipeline, const struct unpacked_item *unpacked)
{
    struct chunk *chunk = &pipeline->chunk;
    uint8_t signals = (uint8_t)unpacked->item.signals;
    struct record *record =
        convert(&pipeline->converter, unpacked, (unsigned)__builtin_popcount(signals));
    if (record) {
        chunk->signals[chunk->n] = signals;
        chunk->records[chunk->n++] = record;
    } else {
        pipeline->n_unconverted++;
        fanout_count_unconverted(&pipeline->fanout, signals);
        intake_finish(pipeline->intake, 1);
    }
    if (chunk->n == MAX_CHUNK)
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
    struct unpacked_item unpacked = {};
    while (page.items.len && !pipeline->is_abandoned) {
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
    if (n_dropped == pipeline->n_dropped_logged ||
        !throttle_count(&pipeline->throttle, "intake", clock_now()))
        return;
    pipeline->n_dropped_logged = n_dropped;
    LOG(pipeline->log, HT_LOG_WARN, "telemetry dropped",
        {STR("error"), STR("the intake was full, or memory ran out")},
        {pipeline->mode == MODE_ACKNOWLEDGED ? STR("backlog") : STR("lost"),
         LOG_NUMBER(n_dropped)});
}

static void run(void *owner)
{
    struct pipeline *pipeline = owner;
    struct intake_page page;
    do {
        page = intake_take(pipeline->intake, fanout_tick(&pipeline->fanout));
        if (scrubber_update(pipeline->scrubber))
            converter_forget(&pipeline->converter);
        take_page(pipeline, page);
        warn_of_drops(pipeline, page.n_dropped);
    } while (!page.is_last);
    fanout_finish(&pipeline->fanout);

    /* While a signal frees a long queue, any other free may wait for the allocator. So this thread
     * outlasts them, or else the deadline, and is then the one that is left to clean up. */
    converter_free(&pipeline->converter);
    pipeline->converter = (struct converter){0};
    fanout_wait(&pipeline->fanout, pipeline->shutdown_deadline);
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
                                struct runner_host host)
{
    struct pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline) {
        consent_free(consent);
        return NULL;
    }
    pipeline->log = log_ref(host.log);
    pipeline->mode = host.mode;
    pipeline->intake =
        intake_new(settings->sinks.queue_size, host.mode, &pipeline->fanout, consent);
    pipeline->scrubber = scrubber_new(&settings->sinks, SCRUB_ITEMS);
    converter_init(&pipeline->converter, pipeline->scrubber, settings);

    struct thread_job job = {"intake", run, pipeline_free, pipeline};
    if (pipeline->intake && pipeline->scrubber &&
        fanout_start(&pipeline->fanout, settings, pipeline->scrubber, host) &&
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

void pipeline_retry_now(struct pipeline *pipeline)
{
    fanout_retry_now(&pipeline->fanout);
}

/* An item counts in the signals before it leaves the intake, and the intake is read first: so
 * one that is on its way may be seen twice, but is never missed. */
void pipeline_snapshot(struct pipeline *pipeline, struct snapshot *snapshot)
{
    bool is_final = pipeline->is_abandoned;
    struct intake_counts intake = intake_counts(pipeline->intake);
    snapshot->totals = (ht_stats){
        .n_signals = pipeline->fanout.count,
        .intake_pending = is_final ? 0 : intake.n_pending,
        .intake_room = is_final ? 0 : intake.room,
        .intake_room_bytes = is_final ? 0 : intake.room_bytes,
    };
    for (size_t i = 0; i < pipeline->fanout.count; i++)
        runner_stats(pipeline->fanout.signals[i].runner, intake.offers[i], &snapshot->signals[i]);
}

void pipeline_stop(struct pipeline *pipeline, int64_t timeout, struct snapshot *snapshot)
{
    int64_t margin = MIN_OF(timeout / 10, MAX_STOP_MARGIN);
    int64_t deadline = clock_after(clock_now(), timeout - margin);
    pipeline->shutdown_deadline = clock_after(deadline, margin);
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
