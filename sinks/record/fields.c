#include "sinks/record/fields.h"

ALWAYS_INLINE void put_session(struct buf *out, enum notation as,
                               const struct session_fields *session)
{
    field_put_text(out, TEXT_FIELD(as, "harness.name"), session->harness);
    field_put_text(out, TEXT_FIELD(as, "agent.adapter"), session->adapter);
    field_put_text(out, TEXT_FIELD(as, "agent.session.id"), session->id);
    if (session->title.len)
        field_put_text(out, TEXT_FIELD(as, "agent.session.title"), session->title);
    if (session->cwd.len)
        field_put_text(out, TEXT_FIELD(as, "agent.session.cwd"), session->cwd);
    if (session->model.len)
        field_put_text(out, TEXT_FIELD(as, "agent.model"), session->model);
}

ALWAYS_INLINE void put_targets(struct buf *out, enum notation as, const char *cursor, size_t n)
{
    struct field list = LIST_FIELD(as, "agent.targets");
    buf_put(out, list.before);
    while (n--) {
        buf_put(out, as == AS_OTLP ? STR("{\"stringValue\":\"") : STR("\""));
        json_put_text(out, record_next_string(&cursor));
        buf_put(out, as == AS_OTLP ? STR("\"},") : STR("\","));
    }
    json_close(out, ']');
    buf_put(out, list.after);
}

ALWAYS_INLINE void put_tool_call(struct buf *out, enum notation as, const struct record *record)
{
    struct record_strings strings = record_strings(record);
    field_put_text(out, TEXT_FIELD(as, "agent.tool.name"), strings.name);
    field_put_text(out, TEXT_FIELD(as, "agent.tool.action"), strings.action);
    field_put(out, BOOL_FIELD(as, "agent.tool.is_error"),
              record->is_error ? STR("true") : STR("false"));
    field_put_int(out, INT_FIELD(as, "agent.result.bytes"), record->result_bytes);
    if (record->n_targets)
        put_targets(out, as, strings.targets, record->n_targets);
    if (record->outside_count > 0)
        field_put_int(out, INT_FIELD(as, "agent.outside_count"), record->outside_count);
}

ALWAYS_INLINE void put_fields(struct buf *out, enum notation as, const struct record *record)
{
    bool is_tool = record->type == RECORD_TOOL;
    put_session(out, as, record->session);
    field_put(out, TEXT_FIELD(as, "agent.item.kind"), is_tool ? STR("tool") : STR("mark"));
    field_put_int(out, INT_FIELD(as, "agent.item.seq"), record->seq);
    field_put_id(out, TEXT_FIELD(as, "agent.item.id"), record->id);
    if (is_tool)
        put_tool_call(out, as, record);
    else
        field_put_text(out, TEXT_FIELD(as, "agent.mark.type"), record_strings(record).name);
}

void fields_put_otlp(struct buf *out, const struct record *record)
{
    put_fields(out, AS_OTLP, record);
}

void fields_put_flat(struct buf *out, const struct record *record)
{
    put_fields(out, AS_FLAT, record);
}

void fields_put_pair(struct buf *out, enum notation as, struct name_value pair)
{
    struct field nameless = TEXT_FIELD(as, "");
    size_t name_at = as == AS_OTLP ? strlen("{\"key\":\"") : strlen("\"");
    buf_put(out, str_head(nameless.before, name_at));
    json_put_text(out, pair.name);
    field_put_text(out, (struct field){str_skip(nameless.before, name_at), nameless.after},
                   pair.value);
}
