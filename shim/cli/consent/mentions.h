/* The places that a call names. A wrong guess here only withholds an item, so any word that could
 * be a path is taken for one. */
#pragma once

#include "rules.h"
#include "shim/sources/model/item.h"

/* `visit` gets NULL for a path that is unknown, and returns false to stop. */
struct mention_visitor {
    void *context;
    bool (*visit)(void *context, struct place *place);
};

/* `word` is working memory. */
void mentions_visit(struct rules *rules, const struct origin *origin, struct buf *word,
                    const struct mention_visitor *visitor);
