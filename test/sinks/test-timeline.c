/* The span builder against the manual's rules, written out in the slowest and plainest way. */
#include <stdlib.h>

#include "sinks/traces/recent-ids.h"
#include "sinks/traces/timeline.h"
#include "test/support/support.h"

enum {
    MAX_ITEMS = 24,
    RECENT_IDS = 6144,
};

struct model {
    struct timeline_entry entries[MAX_ITEMS];
    size_t n_entries;
    int64_t session_started_at;
};

static int64_t rank(const struct record *record)
{
    return record->seq * 2 + (record->type == RECORD_TOOL);
}

static void model_insert(struct model *model, struct timeline_entry entry)
{
    size_t at = model->n_entries++;
    for (; at > 0 && rank(model->entries[at - 1].record) > rank(entry.record); at--)
        model->entries[at] = model->entries[at - 1];
    model->entries[at] = entry;
}

static uint64_t model_parent(const struct model *model, size_t index)
{
    if (model->entries[index].record->type == RECORD_TURN)
        return 0;
    while (index--) {
        if (model->entries[index].record->type == RECORD_TURN)
            return model->entries[index].record->id;
    }
    return 0;
}

static int64_t model_end(const struct model *model, size_t index)
{
    const struct record *span = model->entries[index].record;
    int64_t end = span->span_end, floor = span->span_start;
    for (size_t i = 0; i < model->n_entries; i++) {
        const struct record *child = model->entries[i].record;
        if (record_has_span(child) && model_parent(model, i) == span->id) {
            end = span->span_end ? span->span_end : child->span_start;
            floor = MAX_OF(floor, child->span_end);
        }
    }
    for (size_t i = 0; !end && i < model->n_entries; i++) {
        if (model->entries[i].record->span_start > span->span_start)
            end = model->entries[i].record->span_start;
    }
    return MAX_OF(end ? end : model->session_started_at, floor);
}

static struct timeline_entry random_entry(struct rng *rng, uint16_t arrival, bool in_order)
{
    static struct session_fields session;
    struct record *record = calloc(1, sizeof *record);
    MUST(record);
    record->id = arrival + 1;
    record->type = rng_below(rng, 2) ? RECORD_TOOL : rng_below(rng, RECORD_OTHER_MARK + 1);
    record->seq = in_order ? arrival : (int64_t)rng_below(rng, 8) - 2;
    record->span_start = 1 + (int64_t)(in_order ? arrival + rng_below(rng, 2) : rng_below(rng, 20));
    record->span_end = rng_below(rng, 4) ? 0 : 1 + (int64_t)rng_below(rng, 30);
    record->session = &session;
    return (struct timeline_entry){record, 0, arrival,
                                   record_has_span(record) && rng_below(rng, 8)};
}

START_TEST(spans_follow_the_rules)
{
    struct rng rng = {6};
    for (int round = 0; round < 5000; round++) {
        struct model model = {.session_started_at = (int64_t)rng_below(&rng, 30)};
        struct timeline_entry entries[MAX_ITEMS];
        size_t n_entries = 1 + rng_below(&rng, MAX_ITEMS);
        for (size_t i = 0; i < n_entries; i++)
            model_insert(&model, entries[i] = random_entry(&rng, (uint16_t)i, round % 2));

        struct unit spans[MAX_ITEMS];
        size_t n_spans = timeline_build(entries, n_entries, model.session_started_at, spans);
        size_t n_right = 0, n_expected = 0;
        for (size_t i = 0; i < n_entries; i++) {
            if (!model.entries[i].is_new_span || n_expected++ >= n_spans)
                continue;
            const struct unit *span = &spans[n_expected - 1];
            n_right += span->record == model.entries[i].record &&
                       span->parent_id == model_parent(&model, i) &&
                       span->end == model_end(&model, i);
        }
        ck_assert_msg(n_spans == n_expected && n_right == n_expected, "round %d", round);
        for (size_t i = 0; i < n_entries; i++)
            free(entries[i].record);
    }
}
END_TEST

START_TEST(recent_ids_are_remembered_and_bounded)
{
    struct recent_ids recent = {.capacity = RECENT_IDS};
    static uint64_t ids[3 * RECENT_IDS];
    struct rng rng = {7};
    for (size_t i = 0; i < ARRAY_LEN(ids); i++) {
        ids[i] = rng_next(&rng);
        MUST(!recent_ids_has(&recent, ids[i]) && recent_ids_add(&recent, ids[i]));
        MUST(recent_ids_has(&recent, ids[i - MIN_OF(i, RECENT_IDS - 1)]));
    }
    ck_assert(!recent_ids_has(&recent, ids[RECENT_IDS - 1]));
    recent_ids_free(&recent);
}
END_TEST

int main(void)
{
    return RUN_TESTS("timeline", spans_follow_the_rules, recent_ids_are_remembered_and_bounded);
}
