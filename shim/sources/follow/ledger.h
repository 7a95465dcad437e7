/* Which signals have finished with each item, and which have been offered it. It goes by the item
 * and not by its place, so no move, copy or rewrite of a file repeats or skips one. A session's
 * part is loaded from the position when it is first needed. */
#pragma once

#include "position.h"

#include "base/intmap.h"

struct ledger_page {
    struct table_entry entry; /* by `session` */
    uint64_t session;
    struct intmap items;
    size_t n_pins; /* offers and unsaved changes, which the position does not have */
};

/* Set the first member, and zero the rest. */
struct ledger {
    struct position *position;
    struct table pages; /* the least recently used first */
    size_t n_items;
    struct buf changes;
};

void ledger_free(struct ledger *ledger);

/* It lasts until the next call, or while it has an offer. NULL if it cannot be loaded. */
struct ledger_page *ledger_page(struct ledger *ledger, uint64_t session);
/* The signals that have been offered the item or have finished with it. */
unsigned ledger_signals(const struct ledger_page *page, uint64_t item);

/* Each signal of an offer is to be finished once. False: out of memory, and nothing has changed. */
bool ledger_offer(struct ledger *ledger, struct ledger_page *page, uint64_t item, unsigned signals);
void ledger_finish(struct ledger *ledger, struct ledger_page *page, uint64_t item,
                   unsigned signals);
/* Notes that a file holds some of the session. */
void ledger_note_file(struct ledger *ledger, struct ledger_page *page, int64_t file);

size_t ledger_n_unsaved(const struct ledger *ledger);
/* Within a transaction, and then once it has been committed. */
void ledger_save(struct ledger *ledger);
void ledger_saved(struct ledger *ledger);
