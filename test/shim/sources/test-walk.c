/* Reading a table of messages from a position, with Crush's as the example. */
#include "crush-rig.h"

#include "base/intmap.h"

static int64_t end_position(void)
{
    struct bookmark end;
    ck_assert(input_bookmark(path, &end));
    return end.position;
}

START_TEST(only_the_sessions_that_change_are_read)
{
    start(KEYS);
    crush_put_session(db, "other", nullptr, T0);
    put("1", "user", 1, TEXT("old"));
    put("2", "assistant", 1, BASH("a", "make"));
    put_in("other", "3", "user", 2, TEXT("old"));
    struct input *input = follow_from(end_position());
    /* Reading that session would now be an error. */
    store_run(db, "ALTER TABLE sessions RENAME TO kept;"
                  "ALTER TABLE kept RENAME title TO kept_title;"
                  "ALTER TABLE kept ADD title AS (iif(id = 'other', json(id), ''));"
                  "ALTER TABLE kept RENAME TO sessions");
    put("4", "tool", 3, RESULT("a", ""));
    assert_items(news(input), "bash exec [] 0B 1s-3s {2$$a <  @ user-message:1}: make\n");
    ck_assert_ptr_nonnull(strstr(exported(), "! 0: malformed JSON"));
    stop(input);
}
END_TEST

START_TEST(a_row_that_was_unfinished_at_the_start_is_not_missed)
{
    start(TURN_ENDS);
    put("1", "user", 1, TEXT("old"));
    put("2", "assistant", 1, "");
    struct input *early = follow_from(end_position()), *late = follow_from(end_position());
    assert_items(news(early), "");
    put("2", "assistant", 5, FINISH("end_turn", 05));
    assert_items(news(early), "turn-end 5s ms=4000\n");
    assert_items(news(late), "turn-end 5s ms=4000\n");
    input_free(early);
    stop(late);
}
END_TEST

START_TEST(a_rowid_that_is_used_again_is_a_new_row)
{
    start(0);
    put("1", "user", 10, TEXT("a"));
    put("2", "user", 20, TEXT("b"));
    put("3", "user", 30, TEXT("c"));
    struct input *running = follow_from(0);
    news(running);
    struct input *restarted = follow_from(input_resume_at(running));
    store_run(db, "DELETE FROM messages WHERE id > '1'");
    put("4", "user", 40, TEXT("d"));
    put("5", "user", 50, TEXT("e"));
    assert_items(news(running), "user-message 40s: d\nuser-message 50s: e\n");
    assert_items(news(restarted), "user-message 40s: d\nuser-message 50s: e\n");

    store_run(db, "DELETE FROM messages WHERE id = '5'");
    put("6", "user", 50, TEXT("f"));
    assert_items(news(running), "user-message 50s: f\n");
    input_free(restarted);
    stop(running);
}
END_TEST

START_TEST(a_row_that_never_finishes_is_given_up)
{
    start(0);
    crush_put_session(db, "other", nullptr, T0);
    put("1", "assistant", 1, BASH("a", "make"));
    put_in("other", "2", "user", 2, "");
    struct input *input = follow_from(0);
    news(input);
    ck_assert_int_lt(input_resume_at(input), end_position());
    put_in("other", "3", "user", 2 * 3600, "");
    assert_items(news(input), "");
    ck_assert_int_eq(input_resume_at(input), end_position());
    put_in("other", "4", "user", 25 * 3600, "");
    assert_items(news(input), "bash exec [] 0B failed 1s: make\n");
    ck_assert(!input_is_holding(input));
    stop(input);
}
END_TEST

START_TEST(parents_in_a_cycle_cost_no_item)
{
    start(ORIGINS);
    crush_put_session(db, "a", "b", T0);
    crush_put_session(db, "b", "a", T0);
    put_in("a", "1", "assistant", 1, FINISH("error", 01));
    put_in("b", "2", "assistant", 2, FINISH("error", 02));
    assert_items(exported(), "error 2s (/p /p ?)\nerror 1s (/p /p ?)\n");
    stop(nullptr);
}
END_TEST

/* ---- Many sessions at once ------------------------------------------------------------------- */

struct tally {
    struct intmap seen;
    uint64_t sum;
    size_t n_repeats;
};

static bool add_item(void *context, struct item *item)
{
    struct tally *tally = context;
    const ht_item *abi = &item->abi;
    uint64_t key = item_hash(item) ^ item_session_hash(item);
    uint64_t facts = table_hash(str_from(
        textf("%.*s %.*s %d %d", STR_ARG(str_of(abi->turn_key)), STR_ARG(str_of(abi->parent_key)),
              abi->kind == HT_ITEM_TOOL ? (int)abi->seq : 0, (int)abi->flags)));
    if (intmap_get(&tally->seen, key)) {
        tally->n_repeats++;
    } else {
        MUST(intmap_set(&tally->seen, key, 1));
        tally->sum += key * (facts | 1);
    }
    return true;
}

/* Writes a session's next row, or rewrites one, as Crush would. Its turns are all alike. */
static void take_step(int session, int step, int now)
{
    const char *id = textf("s%d", session);
    const char *turn = textf("%s-%d", id, step / 8);
    const char *first = textf("%s-a", turn), *child = textf("%s$$c", first);
    const char *calls = BASH("b", "make") "," CALL("c", "agent", "{}");
    switch (step % 8) {
    case 0:
        crush_put_session(db, id, nullptr, T0 + now);
        put_in(id, turn, "user", now, TEXT("go"));
        break;
    case 1:
        put_in(id, first, "assistant", now, calls);
        break;
    case 2:
        put_in(id, textf("%s-b", turn), "tool", now, RESULT("b", "Exit code 1"));
        break;
    case 3:
        crush_put_session(db, child, id, T0 + now);
        put_in(child, child, "assistant", now, FINISH("end_turn", 00));
        break;
    case 4:
        put_in(id, textf("%s-c", turn), "tool", now, RESULT("c", ""));
        break;
    case 5:
        put_in(id, first, "assistant", now, textf("%s,%s", calls, FINISH("tool_use", 00)));
        break;
    case 6:
        put_in(id, textf("%s-d", turn), "assistant", now, "");
        break;
    default:
        put_in(id, textf("%s-d", turn), "assistant", now, FINISH("end_turn", 00));
        break;
    }
}

/* There are more sessions than the cache keeps, and at times more new rows than one read takes. */
START_TEST(following_with_restarts_gives_what_one_reading_does)
{
    start(0);
    struct rng rng = {1};
    struct tally followed = {}, whole = {};
    items.output.context = &followed;
    items.output.item = add_item;
    struct input *input = follow_from(0);
    int steps[48] = {};
    store_run(db, "BEGIN");
    for (int now = 0; now < 6800; now++) {
        int session = (int)rng_below(&rng, ARRAY_LEN(steps));
        take_step(session, steps[session]++, now / 4);
        if ((now > 600 && now < 6400) || rng_below(&rng, 25))
            continue;
        store_run(db, "COMMIT; BEGIN");
        ck_assert_int_eq(read_on(input), READ_IDLE);
        if (!rng_below(&rng, 10)) {
            int64_t from = input_resume_at(input);
            input_free(input);
            input = follow_from(from);
        }
    }
    store_run(db, "COMMIT");
    ck_assert_int_eq(read_on(input), READ_IDLE);
    input_finish(input);

    items.output.context = &whole;
    input_read_all(&items.workspace, &items.output, path);
    ck_assert_uint_gt(whole.seen.n_entries, 6000);
    ck_assert_uint_eq(whole.n_repeats, 0);
    ck_assert_uint_eq(followed.seen.n_entries, whole.seen.n_entries);
    ck_assert_uint_eq(followed.sum, whole.sum);
    intmap_free(&followed.seen);
    intmap_free(&whole.seen);
    stop(input);
}
END_TEST

int main(void)
{
    return RUN_TESTS("walk", only_the_sessions_that_change_are_read,
                     a_row_that_was_unfinished_at_the_start_is_not_missed,
                     a_rowid_that_is_used_again_is_a_new_row, a_row_that_never_finishes_is_given_up,
                     parents_in_a_cycle_cost_no_item,
                     following_with_restarts_gives_what_one_reading_does);
}
