#include "item.h"

#include <assert.h>
#include <stdlib.h>

#include "base/table.h"

enum {
    SPARE_ATTRIBUTES = 8
};

/* With no room, it only adds up the bytes. */
struct copier {
    char *room;
    size_t n_bytes;
};

static const char *copy_bytes(struct copier *copier, const char *data, size_t len)
{
    copier->n_bytes += len;
    return copier->room && len ? memcpy(copier->room + copier->n_bytes - len, data, len) : data;
}

#define COPY(copier, string) ((string).data = copy_bytes(copier, (string).data, (string).len))

static void copy_strings(struct copier *copier, struct item *item, ht_str *targets,
                         ht_attribute *attributes)
{
    ht_item *abi = &item->abi;
    ht_str *const strings[] = {
        &abi->harness,     &abi->adapter, &abi->session_key, &abi->session_id, &abi->session_title,
        &abi->session_cwd, &abi->model,   &abi->timestamp,   &abi->name,       &abi->text,
        &abi->action,      &abi->key,     &abi->parent_key,  &abi->turn_key,   &abi->traceparent,
    };
    struct origin *origin = &item->origin;
    struct str *const places[] = {&origin->began,   &origin->folder,  &origin->others,
                                  &origin->visited, &origin->workdir, &origin->paths,
                                  &origin->script};
    for (size_t i = 0; i < ARRAY_LEN(strings); i++)
        COPY(copier, *strings[i]);
    for (size_t i = 0; i < ARRAY_LEN(places); i++)
        COPY(copier, *places[i]);
    for (size_t i = 0; i < abi->n_targets; i++) {
        targets[i] = abi->targets[i];
        COPY(copier, targets[i]);
    }
    for (size_t i = 0; i < abi->n_attributes; i++) {
        attributes[i] = abi->attributes[i];
        COPY(copier, attributes[i].name);
        COPY(copier, attributes[i].string);
    }
    abi->targets = targets;
    abi->attributes = attributes;
}

struct item *item_copy(const struct item *item)
{
    assert(item->abi.n_targets <= HT_MAX_TARGETS && item->abi.n_attributes <= HT_MAX_ATTRIBUTES);
    ht_str targets[HT_MAX_TARGETS];
    ht_attribute attributes[HT_MAX_ATTRIBUTES];
    struct item measured = *item;
    struct copier copier = {0};
    copy_strings(&copier, &measured, targets, attributes);

    size_t n_attributes = item->abi.n_attributes + SPARE_ATTRIBUTES;
    struct item *copy = malloc(sizeof *copy + item->abi.n_targets * sizeof *targets +
                               n_attributes * sizeof *attributes + copier.n_bytes);
    if (!copy)
        return NULL;
    ht_str *own_targets = (ht_str *)(copy + 1);
    ht_attribute *own_attributes = (ht_attribute *)(own_targets + item->abi.n_targets);
    *copy = *item;
    copier = (struct copier){.room = (char *)(own_attributes + n_attributes)};
    copy_strings(&copier, copy, own_targets, own_attributes);
    return copy;
}

static void add_attribute(struct item *item, ht_attribute attribute)
{
    assert(item->abi.n_attributes < HT_MAX_ATTRIBUTES);
    ((ht_attribute *)item->abi.attributes)[item->abi.n_attributes++] = attribute;
}

void item_add_string(struct item *item, const char *name, struct str value)
{
    if (value.len)
        add_attribute(
            item, (ht_attribute){.name = ht_str_of(str_from(name)), .string = ht_str_of(value)});
}

void item_add_integer(struct item *item, const char *name, int64_t value)
{
    add_attribute(item, (ht_attribute){.name = ht_str_of(str_from(name)),
                                       .type = HT_ATTRIBUTE_INTEGER,
                                       .integer = value});
}

uint64_t item_session_hash(const struct item *item)
{
    return table_hash(str_of(item->abi.session_key));
}

/* It tells items apart by what their IDs are made of. The position of `watch` stores it, so it can
 * change only with that format. */
uint64_t item_hash(const struct item *item)
{
    const ht_item *abi = &item->abi;
    uint64_t parts[7] = {item_session_hash(item), table_hash(str_of(abi->key))};
    if (!abi->key.len) {
        parts[2] = abi->kind;
        parts[3] = (uint64_t)abi->seq;
        parts[4] = table_hash(str_of(abi->name));
        parts[5] = table_hash(str_of(abi->text));
        parts[6] = table_hash(str_of(abi->timestamp));
    }
    return table_hash((struct str){(const char *)parts, sizeof parts});
}

bool list_has(struct str list, struct str entry)
{
    LIST_FOR_EACH (each, list) {
        if (str_equal(each, entry))
            return true;
    }
    return false;
}
