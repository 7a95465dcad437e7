/* The places that a call names. A wrong guess here only withholds an item, so any word that could
 * be a path is taken for one. */
#pragma once

#include "places.h"
#include "shim/sources/model/item.h"

/* `visit` returns false to stop. */
struct mention_visitor {
    void *context;
    bool (*visit)(void *context, struct place *place);
};

/* `folder` is where the call was made, or NULL. `word` is working memory. */
void mentions_visit(struct places *places, struct place *folder, const struct origin *origin,
                    struct buf *word, const struct mention_visitor *visitor);
