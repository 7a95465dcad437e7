/* What ABI 1.1 adds for a host that can find its items again, and for one that is stopping. */
#include <stdatomic.h>

#include "../rig.h"

enum {
    N_TICKETS = 20
};

/* How often each signal has acknowledged each ticket. Ticket N is that of item N - 1. */
static atomic_uint n_acknowledged[HOST_MAX_SIGNALS][1 + N_TICKETS];

static void note(uintptr_t, const ht_acknowledgement *done)
{
    ck_assert_msg(done->signal < subject.signals.n, "no signal has the index %u", done->signal);
    for (uint64_t i = 0; i < done->n_tickets; i++) {
        if (!done->tickets[i] || done->tickets[i] > N_TICKETS)
            ck_abort_msg("a ticket was acknowledged that was never offered");
        else
            n_acknowledged[done->signal][done->tickets[i]]++;
    }
}

static void offer_tickets(struct rig *rig)
{
    rig->host->args.acknowledge = note;
    host_start(rig->host);
    for (int64_t seq = 0; seq < N_TICKETS; seq++) {
        ht_item item = tool_item(seq, "ls");
        item.ticket = (uint64_t)seq + 1;
        host_send(rig->host, item);
    }
}

static void expect_each_acknowledged(size_t signal, unsigned n_times)
{
    for (unsigned ticket = 1; ticket <= N_TICKETS; ticket++)
        expect_count(
            textf("%s: acknowledgements of ticket %u", subject.signals.names[signal], ticket),
            n_acknowledged[signal][ticket], n_times);
}

static void acknowledgement(void)
{
    struct rig *rig =
        rig_new(EVERYTHING "queue_size = 8\nbatch_size = 4\nbatch_interval = \"10ms\"\n");
    offer_tickets(rig);
    rig_expect_delivered(rig, N_TICKETS);
    host_stop(rig->host);
    for (size_t signal = 0; signal < subject.signals.n; signal++)
        expect_each_acknowledged(signal, 1);
}

static void chosen_signals(void)
{
    struct rig *rig = rig_start(EVERYTHING);
    for (size_t signal = 0; signal < subject.signals.n; signal++) {
        ht_item item = tool_item((int64_t)signal, "ls");
        item.signals = UINT64_C(1) << signal;
        host_send(rig->host, item);
    }
    rig_expect_delivered(rig, 1);
}

static void stopping(void)
{
    struct rig *rig = rig_start(EVERYTHING);
    int64_t whole = host_stats(rig->host).shutdown_time_left;
    linger();
    ck_assert_msg(whole > 0 && host_stats(rig->host).shutdown_time_left == whole,
                  "shutdown_time_left should be all of the timeout until the host is stopping");

    expect_status(host_offer(rig->host, stopping_item()), HT_OK);
    rig_send_tools(rig, 0, 1);
    rig_expect_delivered(rig, 1);
    linger();
    int64_t left = host_stats(rig->host).shutdown_time_left;
    ck_assert_msg(left < whole, "shutdown_time_left does not run once the host is stopping");
    expect_status(host_offer(rig->host, stopping_item()), HT_OK);
    ck_assert_msg(host_stats(rig->host).shutdown_time_left <= left,
                  "a second HT_ITEM_STOPPING started the time again");
}

static void backlog(void)
{
    struct rig *rig = rig_new(EVERYTHING);
    collector_answer(rig->collector, (struct reply){.status = 401});
    offer_tickets(rig);
    host_send(rig->host, flush_item());
    WAIT_UNTIL(host_signal(rig->host, "events_file").exported == N_TICKETS &&
               host_signal(rig->host, "logs").requests_answered);
    host_stop(rig->host);

    for (size_t signal = 0; signal < subject.signals.n; signal++) {
        const char *name = subject.signals.names[signal];
        bool is_refused = strcmp(name, "logs") == 0 || strcmp(name, "traces") == 0;
        expect_each_acknowledged(signal, !is_refused);
        expect_count(textf("%s: backlog", name), host_signal(rig->host, name).backlog,
                     is_refused ? N_TICKETS : 0);
        assert_counted(rig->host, name, N_TICKETS);
    }
}

const struct test_case acknowledgement_cases[] = {
    {"acknowledgement", acknowledgement, "each signal acknowledges each delivered ticket once"},
    {"chosen-signals", chosen_signals, "an item goes only to the signals that it is offered to"},
    {"stopping", stopping, "shutdown_timeout runs from the first HT_ITEM_STOPPING"},
    {0},
};

const struct test_case backlog_cases[] = {
    {"backlog", backlog, "what a wrong credential holds back is neither acknowledged nor lost"},
    {0},
};
