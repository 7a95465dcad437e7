/* Most of json-c's time on an event goes to keys, and to objects that only wrap a value. The short
 * cut deletes those, and has json-c parse the array of values that is left. It need not understand
 * the text: where a string or an unknown member misleads it, what is left is not such an array. */
#include "item-event.h"

#include "harness_telemetry.h"

#define KEY(name) {name, {"\"" name "\":", sizeof(name) + 2}}

static const struct {
    const char *name;
    struct str as_written;
} keys[N_EVENT_MEMBERS] = {
    KEY("seq"),     KEY("ts"),          KEY("tool"),    KEY("action"),  KEY("targets"),
    KEY("outside"), KEY("resultBytes"), KEY("isError"), KEY("summary"), KEY("endTs"),
};

struct event event_from_object(json_object *object)
{
    struct event event;
    for (size_t i = 0; i < N_EVENT_MEMBERS; i++)
        event.members[i] = member(object, keys[i].name);
    event.n_outside = n_elements(event.members[EVENT_OUTSIDE]);
    return event;
}

static inline bool take(struct str *rest, struct str prefix)
{
    if (!str_starts_with(*rest, prefix))
        return false;
    *rest = str_skip(*rest, prefix.len);
    return true;
}

/* Copies what precedes the comma of the next key. Inside a string a quote is escaped. */
static void copy_value(struct buf *out, struct str *rest)
{
    size_t n = 0;
    for (const char *comma; (comma = memchr(rest->data + n, ',', rest->len - n));) {
        n = (size_t)(comma - rest->data) + 1;
        if (n < rest->len && rest->data[n] == '"') {
            buf_put(out, str_head(*rest, n - 1));
            *rest = str_skip(*rest, n);
            return;
        }
    }
    buf_put(out, *rest);
    *rest = STR("");
}

/* Each target becomes its path. */
static bool copy_targets(struct buf *out, struct str *rest)
{
    if (!take(rest, STR("[")))
        return false;
    buf_put_char(out, '[');
    for (size_t n = 0; take(rest, STR("{\"path\":\"")); n++) {
        struct str target = str_split(rest, '}');
        take(rest, STR(","));
        if (n < HT_MAX_TARGETS) {
            buf_put(out, n ? STR(",\"") : STR("\""));
            buf_put(out, str_split(&target, '"'));
            buf_put_char(out, '"');
        }
    }
    buf_put_char(out, ']');
    return take(rest, STR("],"));
}

static bool count_outside(size_t *count, struct str *rest)
{
    if (!take(rest, STR("[")))
        return false;
    for (; take(rest, STR("{\"scope\":\"")); ++*count) {
        str_split(rest, '}');
        take(rest, STR(","));
    }
    return take(rest, STR("],"));
}

static bool take_empty_value(struct str *rest)
{
    return take(rest, STR("[],")) || take(rest, STR("false,"));
}

json_object *event_from_line(struct event *event, struct str line, struct parser *parser,
                             struct buf *scratch)
{
    if (!take(&line, STR("{\"kind\":\"event\",\"event\":{")) || !str_ends_with(line, STR("}}")))
        return NULL;
    line.len -= STR("}}").len;

    enum event_member present[N_EVENT_MEMBERS];
    size_t n_present = 0;
    *event = (struct event){0};
    buf_clear(scratch);
    for (enum event_member i = 0; i < N_EVENT_MEMBERS; i++) {
        if (!take(&line, keys[i].as_written) || (i > EVENT_ACTION && take_empty_value(&line)))
            continue;
        if (i == EVENT_OUTSIDE) {
            if (!count_outside(&event->n_outside, &line))
                return NULL;
            continue;
        }
        buf_put_char(scratch, n_present ? ',' : '[');
        present[n_present++] = i;
        if (i != EVENT_TARGETS)
            copy_value(scratch, &line);
        else if (!copy_targets(scratch, &line))
            return NULL;
    }
    buf_put_char(scratch, ']');
    if (line.len || !n_present || scratch->failed)
        return NULL;

    json_object *values = parser_parse(parser, buf_str(scratch));
    if (n_elements(values) != n_present) {
        json_object_put(values);
        return NULL;
    }
    for (size_t i = 0; i < n_present; i++)
        event->members[present[i]] = json_object_array_get_idx(values, i);
    return values;
}
