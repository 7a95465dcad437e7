/* Items come out of the intake's bytes as they went in, whatever they share with the one before. */
#include "plugin/packed-item.h"
#include "test/support/support.h"

static ht_str either(struct rng *rng, const char *usual)
{
    return ht_text(rng_below(rng, 8) ? usual : "");
}

static ht_item random_item(struct rng *rng, int64_t seq)
{
    static const ht_attribute attribute = {.name = {"a", 1}, .string = {"b", 1}};
    ht_item item = tool_item(seq, "ls");
    item.harness = either(rng, "worker");
    item.model = either(rng, "large-2");
    item.traceparent = either(rng, "00-");
    item.session_started_at = !rng_below(rng, 8);
    return rng_below(rng, 2) ? item : with_attributes(keyed(item, "key", "turn"), &attribute, 1);
}

static bool is_same(const ht_item *a, const ht_item *b)
{
    return a->seq == b->seq && a->session_started_at == b->session_started_at &&
           a->n_attributes == b->n_attributes &&
           str_equal(str_of(a->harness), str_of(b->harness)) &&
           str_equal(str_of(a->model), str_of(b->model)) &&
           str_equal(str_of(a->traceparent), str_of(b->traceparent)) &&
           str_equal(str_of(a->key), str_of(b->key)) && str_equal(str_of(a->text), str_of(b->text));
}

START_TEST(a_run_of_items_survives_and_shares_its_sessions)
{
    static ht_item items[1000];
    static char page[ARRAY_LEN(items) * HT_ITEM_OVERHEAD];
    struct rng rng = {1};
    struct str last_session = {};
    size_t len = 0, n_smaller = 0;
    for (size_t i = 0; i < ARRAY_LEN(items); i++) {
        items[i] = random_item(&rng, (int64_t)i);
        size_t size = item_pack(page + len, &items[i], &last_session);
        MUST(size <= item_packed_size(&items[i]));
        n_smaller += size < item_packed_size(&items[i]);
        len += size;
    }
    ck_assert_uint_gt(n_smaller, ARRAY_LEN(items) / 4);

    struct unpacked_item unpacked = {};
    size_t at = 0;
    for (size_t i = 0; i < ARRAY_LEN(items); i++) {
        at += item_unpack(page + at, &unpacked);
        ck_assert_msg(is_same(&unpacked.item, &items[i]), "item %zu", i);
    }
    ck_assert_uint_eq(at, len);
}

int main(void)
{
    return RUN_TESTS("packed-item", a_run_of_items_survives_and_shares_its_sessions);
}
