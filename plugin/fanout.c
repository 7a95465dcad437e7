#include "plugin/fanout.h"

#include <assert.h>
#include <stdlib.h>

#include "base/clock.h"

#define FOR_EACH_SIGNAL(signal, fanout)                                                           \
    for (__auto_type(signal) = (fanout)->signals; (signal) < (fanout)->signals + (fanout)->count; \
         (signal)++)

/* The result points into `text`, and both are the caller's to free. NULL when out of memory. */
static struct attribute *scrub_resource(const struct sink_options *options,
                                        struct scrubber *scrubber, struct buf *text)
{
    struct attribute *resource = calloc(options->n_resource + 1, sizeof *resource);
    for (size_t i = 0; resource && i < options->n_resource; i++) {
        size_t start = text->len;
        scrub(scrubber, text, options->resource[i].name, CAP_ATTRIBUTE);
        resource[i].name.len = text->len - start;
        scrub_value(scrubber, text, options->resource[i], CAP_ATTRIBUTE);
        resource[i].text.len = text->len - start - resource[i].name.len;
    }
    const char *at = buf_cstr(text);
    if (!resource || !at) {
        free(resource);
        return NULL;
    }
    for (size_t i = 0; i < options->n_resource; i++) {
        resource[i].name.data = at;
        resource[i].text.data = at + resource[i].name.len;
        at = resource[i].text.data + resource[i].text.len;
    }
    return resource;
}

static bool add_signal(struct fanout *fanout, const struct runner_setup *setup)
{
    struct signal *signal = &fanout->signals[fanout->count];
    if (!(signal->runner = runner_start(setup)))
        return false;
    fanout->count++;
    const struct stage_type *stage_type = setup->type->stage;
    if (stage_type && !(signal->stage = stage_type->open(signal->runner, setup->options)))
        return false;
    signal->stage_type = stage_type;
    return true;
}

bool fanout_start(struct fanout *fanout, const struct settings *settings, struct scrubber *scrubber,
                  struct runner_host host)
{
    struct buf text = {0};
    struct attribute *resource = scrub_resource(&settings->sinks, scrubber, &text);
    assert(settings->n_destinations <= MAX_SIGNALS);
    bool started = resource;
    for (size_t i = 0; started && i < settings->n_destinations; i++) {
        const struct destination *destination = &settings->destinations[i];
        struct runner_setup setup = {
            .type = destination->type,
            .sink = {destination, settings->sinks.trace_style, resource, settings->sinks.n_resource,
                     settings->sinks.credentials, host.mode == MODE_ACKNOWLEDGED},
            .options = &settings->sinks,
            .host = host,
            .index = (uint32_t)i,
        };
        started = add_signal(fanout, &setup);
    }
    free(resource);
    buf_free(&text);
    return started;
}

void fanout_release(struct fanout *fanout)
{
    fanout_finish(fanout);
    FOR_EACH_SIGNAL (signal, fanout)
        runner_release(signal->runner);
}

void fanout_advance(const struct fanout *fanout, enum runner_phase phase)
{
    FOR_EACH_SIGNAL (signal, fanout)
        runner_advance(signal->runner, phase);
}

void fanout_wait(const struct fanout *fanout, int64_t deadline)
{
    FOR_EACH_SIGNAL (signal, fanout)
        runner_wait(signal->runner, deadline);
}

void fanout_retry_now(const struct fanout *fanout)
{
    FOR_EACH_SIGNAL (signal, fanout)
        runner_retry_now(signal->runner);
}

static void signal_take(struct signal *signal, struct record *const *records, size_t n_records)
{
    if (signal->stage_type) {
        signal->stage_type->take(signal->stage, records, n_records, clock_now());
        return;
    }
    struct unit units[MAX_CHUNK];
    for (size_t i = 0; i < n_records; i++)
        units[i] = (struct unit){.record = records[i]};
    runner_push(signal->runner, units, n_records, (struct progress){.n_items = n_records});
}

void fanout_take(struct fanout *fanout, const struct chunk *chunk)
{
    for (unsigned index = 0; index < fanout->count; index++) {
        struct record *records[MAX_CHUNK];
        size_t n_records = 0;
        for (size_t i = 0; i < chunk->n; i++) {
            if (chunk->signals[i] >> index & 1)
                records[n_records++] = chunk->records[i];
        }
        if (n_records)
            signal_take(&fanout->signals[index], records, n_records);
    }
}

void fanout_count_unconverted(struct fanout *fanout, uint8_t signals)
{
    for (unsigned index = 0; index < fanout->count; index++) {
        if (signals >> index & 1)
            runner_count_unconverted(fanout->signals[index].runner);
    }
}

void fanout_exit(struct fanout *fanout, struct str harness)
{
    FOR_EACH_SIGNAL (signal, fanout) {
        if (signal->stage_type)
            signal->stage_type->release(signal->stage, &harness);
    }
}

void fanout_flush(struct fanout *fanout)
{
    FOR_EACH_SIGNAL (signal, fanout) {
        if (signal->stage_type)
            signal->stage_type->release(signal->stage, NULL);
        runner_flush(signal->runner);
    }
}

int64_t fanout_tick(struct fanout *fanout)
{
    int64_t next = NEVER;
    FOR_EACH_SIGNAL (signal, fanout) {
        if (signal->stage_type) {
            int64_t due_at = signal->stage_type->tick(signal->stage, clock_now());
            next = MIN_OF(next, due_at);
        }
    }
    return next;
}

void fanout_finish(struct fanout *fanout)
{
    FOR_EACH_SIGNAL (signal, fanout) {
        if (signal->stage_type)
            signal->stage_type->close(signal->stage);
        signal->stage_type = NULL;
        runner_advance(signal->runner, RUNNER_FED);
    }
}
