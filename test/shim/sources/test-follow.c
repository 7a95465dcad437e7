/* A follower on an injected clock, with a host that takes items only when the test lets it. */
#include <fcntl.h>
#include <stdio.h>

#include "rig.h"
#include "shim/sources/follow/follow.h"
#include "shim/sources/follow/private.h"
#include "stores.h"

static int64_t skipped;

int64_t __real_clock_now(void), __real_clock_wall(void);

int64_t __wrap_clock_now(void)
{
    return __real_clock_now() + skipped;
}

int64_t __wrap_clock_wall(void)
{
    return __real_clock_wall() + skipped;
}

enum {
    UP,
    DOWN,
    N_SIGNALS
};

static struct {
    struct follow *follow;
    const char *store;
    unsigned working;
    struct buf tickets[N_SIGNALS];
    struct intmap seen[N_SIGNALS];
    size_t n_failed_calls;
} rig;

static bool admit(void *, struct item *)
{
    return true;
}

static unsigned offer(void *, const struct item *item, uint64_t ticket, unsigned signals)
{
    signals &= rig.working;
    for (size_t i = 0; i < N_SIGNALS; i++) {
        if (!(signals >> i & 1))
            continue;
        ck_assert(!intmap_get(&rig.seen[i], item_hash(item)));
        intmap_set(&rig.seen[i], item_hash(item), true);
        buf_put(&rig.tickets[i], (struct str){(const char *)&ticket, sizeof ticket});
    }
    rig.n_failed_calls += signals >> UP & 1 && item->abi.flags & HT_ITEM_IS_ERROR;
    return signals;
}

static unsigned healthy(void *)
{
    return rig.working;
}

static void fail_on_error(void *, const char *path, uint64_t, const char *message)
{
    ck_abort_msg("%s: %s", path, message);
}

static void start(unsigned working)
{
    rig.working = working;
    rig.store = scratch_dir();
    rig.follow = follow_new(
        &(struct follow_options){&rig.store, 1, scratch_dir(), (const char *[]){"up", "down"},
                                 N_SIGNALS, false, 0},
        &(struct follow_host){
            .admits = admit, .offer = offer, .healthy = healthy, .error = fail_on_error});
    ck_assert(rig.follow);
}

static void stop(void)
{
    follow_free(rig.follow);
    for (size_t i = 0; i < N_SIGNALS; i++) {
        buf_free(&rig.tickets[i]);
        intmap_free(&rig.seen[i]);
    }
}

static void pass_time(int64_t duration)
{
    skipped += duration;
    for (bool has_work = true; has_work;) {
        has_work = follow_step(rig.follow) <= clock_now();
        for (size_t i = 0; i < N_SIGNALS; i++) {
            const uint64_t *tickets = (const void *)rig.tickets[i].data;
            for (size_t n = 0; n < rig.tickets[i].len / sizeof *tickets; n++)
                follow_acknowledge(rig.follow, i, tickets[n]);
            has_work |= rig.tickets[i].len != 0;
            buf_clear(&rig.tickets[i]);
        }
    }
}

static void append(const char *name, const char *records)
{
    int fd = open(textf("%s/%s.jsonl", rig.store, name), O_WRONLY | O_CREAT | O_APPEND, 0600);
    dprintf(fd, "%s", json(records));
    close(fd);
}

START_TEST(a_days_outage_holds_no_more_items_than_its_first_hours)
{
    enum {
        A_MINUTE = 10,
        A_DAY = 24 * 60 * A_MINUTE
    };
    start(1 << UP);
    size_t n_held_at_noon = 0;
    for (int minute = 0; minute < 24 * 60; minute++) {
        const char *name = textf("s%d", minute / 60);
        append(name, textf("{'kind':'session','session':{'key':'%s'}}\n", name));
        for (int i = 0; i < A_MINUTE; i++)
            append(name, textf("{'kind':'mark','mark':{'key':'%d.%d'}}\n", minute, i));
        pass_time(MINUTE);
        if (minute == 12 * 60)
            n_held_at_noon = rig.follow->lanes[DOWN].n_parked;
    }
    ck_assert_uint_eq(rig.seen[UP].n_entries, A_DAY);
    ck_assert_uint_eq(rig.follow->lanes[DOWN].n_parked, n_held_at_noon);
    ck_assert_uint_eq(follow_backlog(rig.follow, DOWN), A_DAY);

    rig.working |= 1 << DOWN;
    pass_time(MINUTE);
    ck_assert_uint_eq(rig.seen[DOWN].n_entries, A_DAY);
    ck_assert_uint_eq(follow_backlog(rig.follow, DOWN), 0);
    stop();
}
END_TEST

START_TEST(a_call_with_no_result_is_dead_only_after_a_quiet_day)
{
    start(1 << UP | 1 << DOWN);
    append("s", "{'type':'assistant','sessionId':'s','message':{'content':[{'type':'tool_use','id':"
                "'a','name':'Bash'}]}}\n");
    pass_time(0);
    pass_time(23 * HOUR);
    ck_assert_uint_eq(rig.n_failed_calls, 0);
    pass_time(3 * HOUR);
    ck_assert_uint_eq(rig.n_failed_calls, 1);
    pass_time(MINUTE);
    ck_assert_int_eq(follow_step(rig.follow), NEVER);
    stop();
}
END_TEST

START_TEST(many_active_files_each_keep_their_reading_open)
{
    constexpr int n_files = 1000;
    start(1 << UP | 1 << DOWN);
    for (int i = 0; i < n_files; i++)
        append(textf("s%d", i), textf("{'kind':'session','session':{'key':'%d'}}\n", i));
    pass_time(0);
    ck_assert_uint_eq(rig.follow->n_open, n_files);
    stop();
}
END_TEST

/* SQLite can make a commit readable after its last write to a file, so no event tells of it. */
START_TEST(a_commit_that_no_event_announces_is_read_half_a_minute_later)
{
    start(1 << UP | 1 << DOWN);
    sqlite3 *db = store_create(textf("%s/crush.db", rig.store), crush_tables);
    crush_put_session(db, "s", nullptr, clock_wall() / SECOND);
    pass_time(0);
    for (int i = 0; i < DATABASE_REREADS - 1; i++)
        pass_time(3 * SECOND);

    crush_put_message(db, "s", "m", "user", clock_wall() / SECOND,
                      json("[{'type':'text','data':{'text':'go'}}]"));
    for (char events[4096]; read(follow_fd(rig.follow), events, sizeof events) > 0;)
        continue;
    pass_time(0);
    ck_assert_uint_eq(rig.seen[UP].n_entries, 0);
    pass_time(30 * SECOND);
    ck_assert_uint_eq(rig.seen[UP].n_entries, 1);

    /* SQLite does the like whenever root reads a database. */
    MUST(chown(textf("%s/crush.db-wal", rig.store), geteuid(), getegid()) == 0);
    pass_time(MINUTE);
    pass_time(MINUTE);
    ck_assert_int_eq(follow_step(rig.follow), NEVER);
    sqlite3_close(db);
    stop();
}
END_TEST

int main(void)
{
    return RUN_TESTS("follow", a_days_outage_holds_no_more_items_than_its_first_hours,
                     a_call_with_no_result_is_dead_only_after_a_quiet_day,
                     many_active_files_each_keep_their_reading_open,
                     a_commit_that_no_event_announces_is_read_half_a_minute_later);
}
