#include "sinks/traces/outbox.h"

#include <assert.h>

void outbox_count_item(struct outbox *outbox, bool has_span)
{
    outbox->progress.n_items++;
    outbox->progress.n_held += has_span;
}

struct unit *outbox_add(struct outbox *outbox, size_t n_spans)
{
    assert(n_spans <= ARRAY_LEN(outbox->spans) && n_spans <= outbox->progress.n_held);
    if (outbox->n_spans + n_spans > ARRAY_LEN(outbox->spans))
        outbox_send(outbox);
    outbox->progress.n_held -= n_spans;
    outbox->n_spans += n_spans;
    return outbox->spans + outbox->n_spans - n_spans;
}

void outbox_lose_span(struct outbox *outbox)
{
    assert(outbox->progress.n_held);
    outbox->progress.n_held--;
    outbox->progress.n_lost++;
}

void outbox_acknowledge(struct outbox *outbox, const struct record *record)
{
    uint64_t ticket = record_extension(record)->ticket;
    if (!ticket)
        return;
    if (outbox->progress.n_tickets == ARRAY_LEN(outbox->tickets))
        outbox_send(outbox);
    outbox->tickets[outbox->progress.n_tickets++] = ticket;
}

void outbox_send(struct outbox *outbox)
{
    struct progress *progress = &outbox->progress;
    progress->tickets = outbox->tickets;
    runner_push(outbox->runner, outbox->spans, outbox->n_spans, *progress);
    outbox->n_spans = progress->n_items = progress->n_lost = progress->n_tickets = 0;
}
