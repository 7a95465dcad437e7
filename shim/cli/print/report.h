/* A JSON document under construction. As with a buf, running out of memory is sticky. */
#pragma once

#include <json.h>

#include "base/buf.h"

struct report {
    json_object *root;
    bool failed;
};

struct report report_begin(void);
/* Appends the document, formatted by these JSON_C_TO_STRING_* flags, and frees it. */
void report_end(struct report *report, struct buf *out, int flags);

/* Each adds a member to an object, or with a NULL key an element to an array. */
json_object *report_object(struct report *report, json_object *parent, const char *key);
json_object *report_array(struct report *report, json_object *parent, const char *key);
void report_count(struct report *report, json_object *parent, const char *key, uint64_t count);
void report_flag(struct report *report, json_object *parent, const char *key, bool flag);
/* Takes any bytes. An empty text is null. */
void report_text(struct report *report, json_object *parent, const char *key, struct str text);
