#include "keyed.h"

#include "base/buf.h"
#include "test/support/items.h"

enum {
    DURATION,
    EXIT_CODE,
};

void keyer_extend(struct keyer *keyer, ht_item *item, uint64_t index)
{
    if (!keyer->key[0]) {
        *keyer = (struct keyer){
            .attributes =
                {
                    [DURATION] = integer_attribute("agent.duration_ms", 0),
                    [EXIT_CODE] = integer_attribute("process.exit.code", 0),
                    text_attribute("vcs.ref.head.name", "feature/retry-uploads"),
                    text_attribute("vcs.ref.head.revision",
                                   "5f0c1d2e3a4b596877869504a3b2c1d0e9f8a7b6"),
                    text_attribute("vcs.repository.url.full", "https://git.example/acme/payments"),
                    text_attribute("agent.version", "2.1.358"),
                },
        };
        memset(keyer->key, 'k', sizeof keyer->key);
        memset(keyer->turn_key, 't', sizeof keyer->turn_key);
    }
    hex_write(keyer->key, (struct str){(const char *)&index, sizeof index});
    if (str_equal((struct str){item->name.data, item->name.len}, STR("user-message")))
        memcpy(keyer->turn_key, keyer->key, sizeof keyer->key);

    int64_t milliseconds = (int64_t)(index * 7919 % 30000);
    keyer->attributes[DURATION].integer = milliseconds;
    keyer->attributes[EXIT_CODE].integer = (item->flags & HT_ITEM_IS_ERROR) != 0;
    item->end_time = item->time + milliseconds * MILLISECOND;
    item->key = (ht_str){keyer->key, sizeof keyer->key};
    item->turn_key = (ht_str){keyer->turn_key, sizeof keyer->turn_key};
    item->attributes = keyer->attributes;
    item->n_attributes = ARRAY_LEN(keyer->attributes);
}
