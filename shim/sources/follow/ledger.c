#include "ledger.h"

#include <assert.h>
#include <stdlib.h>

enum {
    MAX_CACHED_ITEMS = 1 << 18,
    MAX_CACHED_PAGES = 1 << 14,
    PRESENT = 1 << POSITION_MAX_SIGNALS, /* an intmap holds no zero */
};

struct change {
    struct ledger_page *page;
    uint64_t item_or_file;
    unsigned signals; /* none for a file */
};

static void drop_page(struct ledger *ledger, struct ledger_page *page)
{
    ledger->n_items -= page->items.n_entries;
    table_remove(&ledger->pages, &page->entry);
    intmap_free(&page->items);
    free(page);
}

void ledger_free(struct ledger *ledger)
{
    TABLE_FOR_EACH (ledger_page, page, &ledger->pages)
        drop_page(ledger, page);
    table_free(&ledger->pages);
    buf_free(&ledger->changes);
}

/* A few at a time, since most of the oldest may be pinned. */
static void evict(struct ledger *ledger)
{
    for (int i = 0;
         i < 4 && ledger->pages.oldest &&
         (ledger->n_items > MAX_CACHED_ITEMS || ledger->pages.n_entries > MAX_CACHED_PAGES);
         i++) {
        struct ledger_page *oldest = (struct ledger_page *)ledger->pages.oldest;
        if (oldest->n_pins)
            table_touch(&ledger->pages, &oldest->entry);
        else
            drop_page(ledger, oldest);
    }
}

static bool load_item(void *page, uint64_t item, unsigned signals)
{
    return intmap_set(&((struct ledger_page *)page)->items, item, PRESENT | signals);
}

struct ledger_page *ledger_page(struct ledger *ledger, uint64_t session)
{
    struct ledger_page *page =
        table_find(&ledger->pages, (struct str){(const char *)&session, sizeof session});
    if (page) {
        table_touch(&ledger->pages, &page->entry);
        return page;
    }
    evict(ledger);
    if (!(page = calloc(1, sizeof *page)))
        return nullptr;
    page->session = session;
    page->entry.key = (struct str){(const char *)&page->session, sizeof session};
    if (position_load_items(ledger->position, session, load_item, page) &&
        table_add(&ledger->pages, &page->entry)) {
        ledger->n_items += page->items.n_entries;
        return page;
    }
    intmap_free(&page->items);
    free(page);
    return nullptr;
}

unsigned ledger_signals(const struct ledger_page *page, uint64_t item)
{
    return (unsigned)intmap_get(&page->items, item) & (PRESENT - 1);
}

bool ledger_offer(struct ledger *ledger, struct ledger_page *page, uint64_t item, unsigned signals)
{
    uint64_t before = intmap_get(&page->items, item);
    assert(!(before & signals));
    if (!intmap_set(&page->items, item, before | PRESENT | signals))
        return false;
    ledger->n_items += !before;
    page->n_pins += (size_t)__builtin_popcount(signals);
    return true;
}

/* A change that there is no memory for is not saved, so its item is sent again after a restart. */
static void add_change(struct ledger *ledger, struct change change)
{
    size_t len_before = ledger->changes.len;
    buf_put(&ledger->changes, (struct str){(const char *)&change, sizeof change});
    change.page->n_pins += ledger->changes.len > len_before;
}

void ledger_finish(struct ledger *ledger, struct ledger_page *page, uint64_t item, unsigned signals)
{
    assert(signals && (ledger_signals(page, item) & signals) == signals);
    page->n_pins -= (size_t)__builtin_popcount(signals);
    add_change(ledger, (struct change){page, item, signals});
}

void ledger_note_file(struct ledger *ledger, struct ledger_page *page, int64_t file)
{
    add_change(ledger, (struct change){page, (uint64_t)file, 0});
}

size_t ledger_n_unsaved(const struct ledger *ledger)
{
    return ledger->changes.len / sizeof(struct change);
}

void ledger_save(struct ledger *ledger)
{
    const struct change *changes = (const void *)ledger->changes.data;
    for (size_t i = 0; i < ledger_n_unsaved(ledger); i++) {
        uint64_t session = changes[i].page->session;
        if (changes[i].signals)
            position_save_item(ledger->position, session, changes[i].item_or_file,
                               changes[i].signals);
        else
            position_save_session(ledger->position, session, (int64_t)changes[i].item_or_file);
    }
}

void ledger_saved(struct ledger *ledger)
{
    const struct change *changes = (const void *)ledger->changes.data;
    for (size_t i = 0; i < ledger_n_unsaved(ledger); i++)
        changes[i].page->n_pins--;
    buf_free(&ledger->changes);
}
