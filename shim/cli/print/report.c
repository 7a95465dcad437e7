#include "report.h"

#include <limits.h>

#include "base/utf8.h"

struct report report_begin(void)
{
    json_object *root = json_object_new_object();
    return (struct report){root, .failed = !root};
}

void report_end(struct report *report, struct buf *out, int flags)
{
    const char *text =
        json_object_to_json_string_ext(report->root, flags | JSON_C_TO_STRING_NOSLASHESCAPE);
    buf_put(out, str_from(text));
    buf_put_char(out, '\n');
    out->failed |= report->failed || !text;
    json_object_put(report->root);
}

/* json-c spells null as NULL. */
static json_object *add(struct report *report, json_object *parent, const char *key,
                        json_object *value)
{
    if (!report->failed && (key ? json_object_object_add(parent, key, value)
                                : json_object_array_add(parent, value)) == 0)
        return value;
    report->failed = true;
    json_object_put(value);
    return NULL;
}

static json_object *add_new(struct report *report, json_object *parent, const char *key,
                            json_object *value)
{
    report->failed |= !value;
    return add(report, parent, key, value);
}

json_object *report_object(struct report *report, json_object *parent, const char *key)
{
    return add_new(report, parent, key, json_object_new_object());
}

json_object *report_array(struct report *report, json_object *parent, const char *key)
{
    return add_new(report, parent, key, json_object_new_array());
}

void report_count(struct report *report, json_object *parent, const char *key, uint64_t count)
{
    add_new(report, parent, key, json_object_new_uint64(count));
}

void report_flag(struct report *report, json_object *parent, const char *key, bool flag)
{
    add_new(report, parent, key, json_object_new_boolean(flag));
}

void report_text(struct report *report, json_object *parent, const char *key, struct str text)
{
    if (!text.len) {
        add(report, parent, key, NULL);
        return;
    }
    struct buf valid = {0};
    utf8_put_capped(&valid, text, INT_MAX);
    add_new(report, parent, key,
            valid.failed ? NULL : json_object_new_string_len(valid.data, (int)valid.len));
    buf_free(&valid);
}
