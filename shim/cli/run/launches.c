#include "launches.h"

#include "base/table.h"

enum state {
    UNSEEN,
    AWAITS_WORK,
    SETTLED, /* it has work, or has failed and so may have none */
};

static uint64_t hash_of(const struct item *item, ht_str key)
{
    return item_session_hash(item) * 31 + table_hash(str_of(key));
}

static void settle(struct launches *launches, uint64_t call)
{
    launches->n_without_work -= intmap_get(&launches->states, call) == AWAITS_WORK;
    intmap_set(&launches->states, call, SETTLED);
}

void launches_note(struct launches *launches, const struct item *item)
{
    const ht_item *abi = &item->abi;
    if (abi->flags & HT_ITEM_IS_ERROR && intmap_get(&launches->states, hash_of(item, abi->key)))
        settle(launches, hash_of(item, abi->key));
    if (!abi->parent_key.len)
        return;
    uint64_t parent = hash_of(item, abi->parent_key);
    if (abi->kind != HT_ITEM_MARK || !str_equal(str_of(abi->name), STR("subagent")))
        settle(launches, parent);
    else if (intmap_get(&launches->states, parent) == UNSEEN)
        launches->n_without_work += intmap_set(&launches->states, parent, AWAITS_WORK);
}

void launches_free(struct launches *launches)
{
    intmap_free(&launches->states);
}
