/* The built-in fields of an item: their names, their values, and what carries each. */
#pragma once

#include "sinks/options.h"
#include "sinks/record/record.h"

enum carrier {
    ON_RECORDS, /* log records and lines */
    ON_SPANS,
    ON_GENAI_SPANS, /* these have the fields of any span too */
    N_CARRIERS
};

enum {
    MAX_FIELDS = 32
};

/* The fields of one carrier, in their order, for each type of record. */
struct field_set {
    struct field_rows {
        uint8_t n;
        uint8_t rows[MAX_FIELDS];
    } of_type[N_RECORD_TYPES];
};

void field_set_init(struct field_set *set, enum carrier carrier);

/* It points into itself, the record and the session. */
struct attribute_list {
    size_t n;
    struct attribute attributes[MAX_FIELDS + HT_MAX_ATTRIBUTES];
    char id[2 * sizeof(uint64_t)];
    char excerpt[CAP_ATTRIBUTE];
    char joined_targets[CAP_ATTRIBUTE + 1 + CAP_TARGET];
};

/* Lists the fields that the record has, and then the host's attributes. `session` is the record's
 * own, or one that supersedes it. */
void fields_list(const struct field_set *set, const struct record *record,
                 const struct session_fields *session, struct attribute_list *list);

/* Whether some output has a field of this name, which no attribute may then take. */
bool fields_include(struct str name, enum trace_style style);

/* A span in the words of the GenAI conventions. One that has no operation is left zeroed. */
struct operation {
    struct str name;    /* such as "execute_tool" */
    struct str subject; /* the tool, the agent or the model; it may be empty or long */
};

struct operation record_operation(const struct record *record,
                                  const struct session_fields *session);

/* Returns valid text as it is, or cut to `cap` bytes with an ellipsis and copied to `room`. */
struct str text_capped(struct str text, size_t cap, char *room);
