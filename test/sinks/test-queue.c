/* The queue against its model: two counters. */
#include "sinks/runner/queue.h"
#include "test/support/support.h"

enum {
    MAX_STEP = 400 /* several blocks */
};

struct model {
    int64_t n_pushed, n_popped;
};

static void push(struct queue *queue, struct model *model, size_t n_units)
{
    while (n_units--)
        MUST(queue_push(queue, &(struct unit){.end = model->n_pushed++}));
}

static void pop(struct queue *queue, struct model *model, size_t max_units)
{
    struct unit units[MAX_STEP];
    size_t n_units = queue_pop(queue, units, max_units);
    MUST(n_units == MIN_OF(max_units, (size_t)(model->n_pushed - model->n_popped)));
    for (size_t i = 0; i < n_units; i++)
        MUST(units[i].end == model->n_popped++);
}

START_TEST(units_leave_once_and_in_order_and_an_empty_queue_holds_no_memory)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct rng rng = {seed};
        struct queue queue = {0};
        struct model model = {0};
        uint64_t largest_step = 2 + rng_below(&rng, MAX_STEP - 1);
        for (int step = 0; step < 300 || queue.length; step++) {
            (step < 300 && rng_below(&rng, 2) ? push : pop)(&queue, &model,
                                                            rng_below(&rng, largest_step));
            MUST(queue.length == (size_t)(model.n_pushed - model.n_popped));
            MUST(!queue.length == !queue.oldest && !queue.length == !queue.newest);
        }
        ck_assert_int_gt(model.n_popped, 0);
    }
}

int main(void)
{
    return RUN_TESTS("queue", units_leave_once_and_in_order_and_an_empty_queue_holds_no_memory);
}
