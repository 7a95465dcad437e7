#include "items.h"

#include <string.h>

ht_str ht_text(const char *terminated)
{
    return (ht_str){terminated, terminated ? strlen(terminated) : 0};
}

ht_item mark_item(int64_t seq, const char *type, const char *note)
{
    return (ht_item){
        .size = sizeof(ht_item),
        .kind = HT_ITEM_MARK,
        .harness = ht_text("worker"),
        .adapter = ht_text("claude-code"),
        .session_key = ht_text("claude-code:session-1"),
        .session_id = ht_text("session-1"),
        .seq = seq,
        .time = ITEM_EPOCH + seq * SECOND,
        .observed_at = ITEM_EPOCH + seq * SECOND + MILLISECOND,
        .name = ht_text(type),
        .text = ht_text(note),
    };
}

ht_item tool_item(int64_t seq, const char *summary)
{
    ht_item item = mark_item(seq, "Bash", summary);
    item.kind = HT_ITEM_TOOL;
    item.action = ht_text("exec");
    return item;
}

ht_item keyed(ht_item item, const char *key, const char *turn_key)
{
    item.key = ht_text(key);
    item.turn_key = ht_text(turn_key);
    return item;
}

ht_item lasting(ht_item item, int64_t duration)
{
    item.end_time = item.time + duration;
    return item;
}

ht_attribute text_attribute(const char *name, const char *text)
{
    return (ht_attribute){.name = ht_text(name), .string = ht_text(text)};
}

ht_attribute integer_attribute(const char *name, int64_t integer)
{
    return (ht_attribute){.name = ht_text(name), .type = HT_ATTRIBUTE_INTEGER, .integer = integer};
}

ht_item with_attributes(ht_item item, const ht_attribute *attributes, uint64_t n_attributes)
{
    item.attributes = attributes;
    item.n_attributes = n_attributes;
    return item;
}

ht_item stopping_item(void)
{
    return (ht_item){.size = sizeof(ht_item), .kind = HT_ITEM_STOPPING};
}

ht_item exit_item(const char *harness)
{
    return (ht_item){.size = sizeof(ht_item), .kind = HT_ITEM_EXIT, .harness = ht_text(harness)};
}

ht_item flush_item(void)
{
    return (ht_item){.size = sizeof(ht_item), .kind = HT_ITEM_FLUSH};
}
