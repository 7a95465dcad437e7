#include "sinks/fields.h"

FIELD_INLINE void put_session(struct buf *out, enum notation as, const struct session *session)
{
    field_text(out, as, STR("harness.name"), session->harness);
    field_text(out, as, STR("agent.adapter"), session->adapter);
    field_text(out, as, STR("agent.session.id"), session->id);
    if (session->title.len)
        field_text(out, as, STR("agent.session.title"), session->title);
    if (session->cwd.len)
        field_text(out, as, STR("agent.session.cwd"), session->cwd);
    if (session->model.len)
        field_text(out, as, STR("agent.model"), session->model);
}

FIELD_INLINE void put_targets(struct buf *out, enum notation as, const char *cursor, size_t n)
{
    field_open(out, as, STR("agent.targets"), STR("\"arrayValue\":{\"values\":"));
    buf_put(out, STR("["));
    while (n--) {
        buf_put(out, as == AS_OTLP ? STR("{\"stringValue\":\"") : STR("\""));
        json_put_text(out, record_next_string(&cursor));
        buf_put(out, as == AS_OTLP ? STR("\"},") : STR("\","));
    }
    json_close(out, ']');
    if (as == AS_OTLP)
        buf_put(out, STR("}"));
    field_close(out, as);
}

FIELD_INLINE void put_tool_call(struct buf *out, enum notation as, const struct record *record)
{
    struct record_strings strings = record_strings(record);
    field_text(out, as, STR("agent.tool.name"), strings.name);
    field_text(out, as, STR("agent.tool.action"), strings.action);
    field_open(out, as, STR("agent.tool.is_error"), STR("\"boolValue\":"));
    buf_put(out, record->is_error ? STR("true") : STR("false"));
    field_close(out, as);
    field_int(out, as, STR("agent.result.bytes"), record->result_bytes);
    if (record->n_targets)
        put_targets(out, as, strings.targets, record->n_targets);
    if (record->outside_count > 0)
        field_int(out, as, STR("agent.outside_count"), record->outside_count);
}

FIELD_INLINE void put_fields(struct buf *out, enum notation as, const struct record *record)
{
    bool is_tool = record->type == RECORD_TOOL;
    put_session(out, as, record->session);
    field_text(out, as, STR("agent.item.kind"), is_tool ? STR("tool") : STR("mark"));
    field_int(out, as, STR("agent.item.seq"), record->seq);
    field_id(out, as, STR("agent.item.id"), record->id);
    if (is_tool)
        put_tool_call(out, as, record);
    else
        field_text(out, as, STR("agent.mark.type"), record_strings(record).name);
}

void fields_put_otlp(struct buf *out, const struct record *record)
{
    put_fields(out, AS_OTLP, record);
}

void fields_put_flat(struct buf *out, const struct record *record)
{
    put_fields(out, AS_FLAT, record);
}
