#include "sinks/traces/span-name.h"

#include <assert.h>

#include "base/utf8.h"
#include "sinks/record/fields.h"

enum {
    TURN_NAME_CHARACTERS = 128
};

/* A span's name is these, joined and capped. The separator stands only before a second part. */
struct name {
    struct str first, separator, second;
};

static struct name prompt_name(struct str prompt)
{
    if (utf8_first(prompt, TURN_NAME_CHARACTERS).len == prompt.len)
        return (struct name){.first = prompt};
    struct str start = utf8_first(prompt, TURN_NAME_CHARACTERS - 1);
    return (struct name){.first = utf8_head(start, CAP_SPAN_NAME - strlen(UTF8_ELLIPSIS)),
                         .second = STR(UTF8_ELLIPSIS)};
}

static struct name name_of(const struct unit *unit, enum trace_style style)
{
    const struct record *record = unit->record;
    if (style == STYLE_GENAI || record->type == RECORD_RESPONSE) {
        struct operation operation = record_operation(record, unit_session(unit));
        if (operation.name.len)
            return (struct name){operation.name, STR(" "), operation.subject};
    }
    struct record_strings strings = record_strings(record);
    struct str text = strings.text.len ? strings.text : strings.name;
    switch (record->type) {
    case RECORD_TURN:
        return prompt_name(record->has_key && !strings.text.len ? STR("turn") : text);
    case RECORD_MID_TURN_PROMPT:
        return prompt_name(style == STYLE_GENAI ? strings.name : text);
    case RECORD_PROMPTLESS_TURN:
        return (struct name){.first = STR("turn")};
    case RECORD_COMPACTION:
        return (struct name){.first = STR("context-compaction")};
    case RECORD_SUBAGENT:
        return (struct name){.first = STR("subagent:"), .second = strings.text};
    default:
        return (struct name){.first = text.len ? text : STR("tool")};
    }
}

static char *append(char *to, struct str text)
{
    return text.len ? mempcpy(to, text.data, text.len) : to;
}

struct str span_name(const struct unit *unit, enum trace_style style, char room[SPAN_NAME_ROOM])
{
    struct name name = name_of(unit, style);
    if (!name.second.len)
        return text_capped(name.first, CAP_SPAN_NAME, room);
    assert(name.first.len + name.separator.len <= CAP_SPAN_NAME);
    char *end = append(append(room, name.first), name.separator);
    end = append(end, str_head(name.second, CAP_SPAN_NAME + 1));
    return text_capped((struct str){room, (size_t)(end - room)}, CAP_SPAN_NAME, room);
}
