/* Takes each item that is read to the signals that have not had it. */
#include <assert.h>
#include <errno.h>
#include <stdlib.h>

#include "private.h"

#include "base/clock.h"

/* A healthy signal may hold the live reading up for this long, before it is left to fall behind. */
#define LONGEST_HOLD (250 * MILLISECOND)

enum {
    MAX_PARKED = 2048,
    MAX_PARKED_BYTES = 8 << 20,
};

/* An item on its way. Its address is its ticket. */
struct flight {
    LIST_ENTRY(flight) link;
    struct file *file;
    struct ledger_page *page;
    uint64_t item;
    unsigned signals; /* that have not finished with it */
};

struct parked {
    STAILQ_ENTRY(parked) link;
    struct flight *flight;
    struct item *item;
};

static struct flight *take_off(struct file *file, struct ledger_page *page, uint64_t item,
                               unsigned signals)
{
    struct follow *follow = file->follow;
    struct flight *flight = malloc(sizeof *flight);
    if (!flight || !ledger_offer(&follow->ledger, page, item, signals)) {
        free(flight);
        return nullptr;
    }
    *flight = (struct flight){.file = file, .page = page, .item = item, .signals = signals};
    LIST_INSERT_HEAD(&follow->flights, flight, link);
    file->n_flights++;
    return flight;
}

static void land(struct flight *flight, unsigned signals)
{
    struct file *file = flight->file;
    assert((flight->signals & signals) == signals);
    ledger_finish(&file->follow->ledger, flight->page, flight->item, signals);
    follow_save_within(file->follow, SAVE_INTERVAL);
    if ((flight->signals &= ~signals))
        return;
    LIST_REMOVE(flight, link);
    free(flight);
    file->n_flights--;
    file_settle(file);
}

void follow_acknowledge(struct follow *follow, size_t signal, uint64_t ticket)
{
    assert(signal < follow->n_signals);
    land((struct flight *)(uintptr_t)ticket, 1U << signal); /* NOLINT(performance-no-int-to-ptr) */
}

/* ---- Parking --------------------------------------------------------------------------------- */

static size_t parked_size(const struct item *item)
{
    return sizeof *item + item->abi.text.len;
}

/* An item that cannot be parked stays unfinished, so it is offered again after a restart. */
static bool park(struct lane *lane, struct flight *flight, const struct item *item)
{
    struct parked *parked = malloc(sizeof *parked);
    struct item *copy = parked ? item_copy(&(struct item){.abi = item->abi}) : nullptr;
    if (!copy) {
        free(parked);
        return false;
    }
    *parked = (struct parked){.flight = flight, .item = copy};
    STAILQ_INSERT_TAIL(&lane->parked, parked, link);
    lane->n_parked++;
    lane->n_parked_bytes += parked_size(copy);
    return true;
}

static void unpark(struct lane *lane)
{
    struct parked *parked = STAILQ_FIRST(&lane->parked);
    STAILQ_REMOVE_HEAD(&lane->parked, link);
    lane->n_parked--;
    lane->n_parked_bytes -= parked_size(parked->item);
    free(parked->item);
    free(parked);
}

void dispatch_parked(struct follow *follow, size_t signal)
{
    struct lane *lane = &follow->lanes[signal];
    const struct follow_host *host = &follow->host;
    for (const struct parked *first; (first = STAILQ_FIRST(&lane->parked)); unpark(lane)) {
        if (!host->offer(host->context, first->item, (uintptr_t)first->flight, 1U << signal))
            return;
    }
    lane->holds_reading_until = 0;
}

void dispatch_free(struct follow *follow)
{
    FOR_EACH_LANE (signal, follow) {
        while (follow->lanes[signal].n_parked)
            unpark(&follow->lanes[signal]);
    }
    for (struct flight *flight = LIST_FIRST(&follow->flights), *next; flight; flight = next) {
        next = LIST_NEXT(flight, link);
        free(flight);
    }
}

/* ---- Items ----------------------------------------------------------------------------------- */

static bool send_to(struct flight *flight, const struct item *item, bool is_live)
{
    struct follow *follow = flight->file->follow;
    unsigned waiting = flight->signals, clear = 0;
    FOR_EACH_LANE (signal, follow)
        clear |= (unsigned)!follow->lanes[signal].n_parked << signal;
    if (waiting & clear)
        waiting &=
            ~follow->host.offer(follow->host.context, item, (uintptr_t)flight, waiting & clear);

    FOR_EACH_LANE (signal, follow) {
        struct lane *lane = &follow->lanes[signal];
        if (!(waiting & 1U << signal))
            continue;
        if (is_live && !lane->n_parked)
            lane->holds_reading_until = clock_now() + LONGEST_HOLD;
        if (!park(lane, flight, item))
            return false;
    }
    return true;
}

/* Returns those of `signals` that keep up with the live reading. The others will find the item in
 * its file. */
static unsigned leave_behind(struct file *file, unsigned signals)
{
    FOR_EACH_LANE (signal, file->follow) {
        struct lane *lane = &file->follow->lanes[signal];
        struct share *share = &file->shares[signal];
        if (!(signals & 1U << signal) || (!share->is_behind && lane->n_parked < MAX_PARKED &&
                                          lane->n_parked_bytes < MAX_PARKED_BYTES))
            continue;
        file_set_behind(file, signal, true);
        share->backlog++;
        lane->backlog++;
        signals &= ~(1U << signal);
    }
    return signals;
}

/* It is saved at once, so that no later opt-in can release it. A copy answers for more
 * folders than its original, which has the same hash and gets its own verdict. */
static bool pass_for_good(struct file *file, struct ledger_page *page, const struct item *item)
{
    uint64_t hash = item_hash(item);
    struct follow *follow = file->follow;
    unsigned signals = all_signals(follow) & ~ledger_signals(page, hash);
    if (item->origin.copy)
        return true;
    if (!ledger_offer(&follow->ledger, page, hash, signals))
        return false;
    ledger_finish(&follow->ledger, page, hash, signals);
    follow_save_within(follow, 0);
    return true;
}

/* Sets *signals to those that it has been sent to. */
static bool dispatch(struct file *file, struct item *item, unsigned *signals, bool is_live)
{
    struct follow *follow = file->follow;
    *signals &= item_is_activity(item) ? ~file_history(file, item) : 0;
    if (!*signals)
        return true;
    struct ledger_page *page = ledger_page(&follow->ledger, item_session_hash(item));
    if (!page) {
        const char *why = position_error(follow->position);
        follow_report(follow, file->path, why ? why : strerror(ENOMEM));
        return false;
    }
    if (file->last_session != page->session)
        ledger_note_file(&follow->ledger, page, file->position.id);
    file->last_session = page->session;

    uint64_t hash = item_hash(item);
    if (!(*signals &= ~ledger_signals(page, hash)))
        return true;
    bool is_done;
    if (!follow->host.admits(follow->host.context, item)) {
        is_done = pass_for_good(file, page, item);
    } else {
        *signals = is_live ? leave_behind(file, *signals) : *signals;
        struct flight *flight = *signals ? take_off(file, page, hash, *signals) : nullptr;
        is_done = !*signals || (flight && send_to(flight, item, is_live));
    }
    if (!is_done)
        follow_report(follow, file->path, strerror(ENOMEM));
    return is_done;
}

bool dispatch_live(struct file *file, struct item *item)
{
    return dispatch(file, item, &(unsigned){all_signals(file->follow)}, true);
}

bool dispatch_catch_up(struct file *file, struct item *item, size_t signal)
{
    unsigned signals = 1U << signal;
    bool is_done = dispatch(file, item, &signals, false);
    if (signals && file->shares[signal].backlog) {
        file->shares[signal].backlog--;
        file->follow->lanes[signal].backlog--;
    }
    return is_done;
}
