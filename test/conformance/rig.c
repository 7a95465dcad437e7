#include "rig.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/sha256.h"

struct subject subject;
const struct signals standard_signals = {3, {"logs", "traces", "events_file"}};

static struct rig *all_rigs;

static bool has_signal(const char *name)
{
    for (size_t i = 0; i < subject.signals.n; i++) {
        if (strcmp(subject.signals.names[i], name) == 0)
            return true;
    }
    return false;
}

void subject_load(const char *path, const struct signals *signals)
{
    char message[1024];
    if (ht_load(path, &subject.library, &(ht_error){message, sizeof message}) != HT_OK)
        ck_abort_msg("%s", message);
    subject.plugin = ht_library_plugin(subject.library);
    subject.exports = subject.plugin->flags & HT_PLUGIN_EXPORTS;
    if (subject.exports)
        subject.signals = *signals;
    subject.is_standard = true;
    for (size_t i = 0; i < standard_signals.n; i++)
        subject.is_standard &= has_signal(standard_signals.names[i]);
}

void subject_survey(void)
{
    struct host *host = rig_start(EVERYTHING)->host;
    host_stop(host);
    /* With no signal at all it has nowhere else to export to, and is held to the standard. */
    if (!host->final_stats.n_signals)
        return;
    struct signals *signals = &subject.signals;
    signals->n = MIN_OF(host->final_stats.n_signals, HOST_MAX_SIGNALS);
    for (size_t i = 0; i < signals->n; i++)
        snprintf(signals->names[i], sizeof signals->names[i], "%.*s",
                 (int)sizeof signals->names[i] - 1, host->final_signals[i].name);
}

const char *harness_table(const char *name, const char *opt)
{
    return textf("[harness.%s]\nharness = \"claude-code\"\n%s", name,
                 opt ? textf("export_telemetry = %s\n", opt) : "");
}

struct rig *rig_new(const char *settings)
{
    struct rig *rig = malloc(sizeof *rig);
    MUST(rig);
    rig->collector = collector_start(NULL);
    rig->host = host_new(subject.plugin, "");
    rig->events_path = textf("%s/events.jsonl", rig->host->dir);
    rig_configure(rig, settings);
    rig->next = all_rigs;
    return all_rigs = rig;
}

struct rig *rig_start(const char *settings)
{
    struct rig *rig = rig_new(settings);
    host_start(rig->host);
    return rig;
}

struct rig *rig_export(const char *settings, const ht_item *items, size_t n_items)
{
    struct rig *rig = rig_start(settings);
    for (size_t i = 0; i < n_items; i++)
        host_send(rig->host, items[i]);
    host_drain(rig->host);
    return rig;
}

void rig_configure(struct rig *rig, const char *settings)
{
    host_configure(rig->host, textf("[telemetry]\nendpoint = \"%s\"\n%s",
                                    collector_url(rig->collector), settings));
}

void rig_free_all(void)
{
    for (struct rig *rig; (rig = all_rigs); free(rig)) {
        host_free(rig->host);
        collector_stop(rig->collector);
        all_rigs = rig->next;
    }
}

ht_status taken(void)
{
    return subject.exports ? HT_OK : HT_WITHHELD;
}

void rig_send_tools(struct rig *rig, int64_t first_seq, int64_t n_items)
{
    for (int64_t seq = first_seq; seq < first_seq + n_items; seq++) {
        ht_status status;
        WAIT_UNTIL((status = host_offer(rig->host, tool_item(seq, "make test"))) != HT_BUSY ||
                   !(rig->host->args.flags & HT_INIT_LOSSLESS));
        expect_status_of("on_item, for a consented item,", status, taken());
    }
}

static void expect_arrived(struct rig *rig, size_t n_units)
{
    expect_count("log records received", json_count(received_records(rig->collector)), n_units);
    expect_count("spans received", json_count(received_spans(rig->collector)), n_units);
    expect_count("lines in the events file", json_count(received_lines(rig->events_path)), n_units);
}

void rig_expect_delivered(struct rig *rig, size_t n_units)
{
    if (rig->host->instance)
        host_drain(rig->host);
    if (subject.is_standard || !subject.exports)
        expect_arrived(rig, subject.exports ? n_units : 0);

    for (size_t i = 0; i < subject.signals.n; i++) {
        const char *signal = subject.signals.names[i];
        expect_count(textf("%s: exported", signal), host_signal(rig->host, signal).exported,
                     n_units);
        assert_counted(rig->host, signal, n_units);
    }
}

bool rig_emitted(struct rig *rig, const char *text)
{
    const char *lines = scratch_read(rig->events_path);
    return received_text(rig->collector, text) || (lines && strstr(lines, text));
}

json_object *unit_with_id(json_object *units, const char *id)
{
    for (size_t i = 0; i < json_count(units); i++) {
        json_object *unit = json_nth(units, i);
        if (strcmp(attribute_text(unit, "agent.item.id"), id) == 0 ||
            strcmp(json_text(unit, "/agent.item.id"), id) == 0)
            return unit;
    }
    ck_abort_msg("of the %zu units received, none has agent.item.id %s, which the formula gives",
                 json_count(units), id);
    return NULL;
}

/* The first bytes of the text's SHA-256, in hex. Frees the text. */
static const char *digest_of(struct buf *text, size_t n_bytes)
{
    uint8_t digest[SHA256_SIZE];
    MUST(!text->failed && sha256(buf_str(text), digest));
    buf_clear(text);
    buf_put_hex(text, digest, n_bytes);
    const char *hex = textf("%.*s", STR_ARG(buf_str(text)));
    buf_free(text);
    return hex;
}

const char *trace_id_of(const ht_item *item)
{
    struct buf text = {0};
    buf_printf(&text, "trace:%.*s", STR_ARG(item->session_key));
    return digest_of(&text, 16);
}

const char *item_id_of(const ht_item *item)
{
    struct buf text = {0};
    buf_printf(&text, "harness-item:%s:", trace_id_of(item));
    if (item->key.len) {
        buf_printf(&text, "key:%.*s", STR_ARG(item->key));
        return digest_of(&text, 8);
    }
    bool is_tool = item->kind == HT_ITEM_TOOL;
    ht_str parts[] = {
        item->name,
        is_tool ? item->text : item->timestamp,
        is_tool ? item->timestamp : item->text,
    };
    buf_printf(&text, "%s:%" PRId64 ":", is_tool ? "tool" : "mark", item->seq);
    for (size_t i = 0; i < ARRAY_LEN(parts); i++) {
        if (i > 0)
            buf_put_char(&text, '\0');
        buf_put(&text, (struct str){parts[i].data, parts[i].len});
    }
    return digest_of(&text, 8);
}

void *fenced(const void *bytes, size_t size)
{
    size_t page = sysconf(_SC_PAGESIZE);
    size_t room = (size / page + 1) * page;
    char *start = mmap(NULL, room + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    MUST(start != MAP_FAILED && mprotect(start, room, PROT_READ | PROT_WRITE) == 0);
    return memcpy(start + room - size, bytes, size);
}

void linger(void)
{
    usleep(300 * 1000);
}

static const char *status_name(ht_status status)
{
    static const char *const names[] = {
        "HT_ERROR_SYSTEM", "HT_ERROR_CONFIG", "HT_ERROR_VERSION", "HT_ERROR_ARGUMENT", "HT_OK",
        "HT_WITHHELD",     "HT_BUSY",         "HT_DROPPED",       "HT_IGNORED",
    };
    bool known = status >= HT_ERROR_SYSTEM && status <= HT_IGNORED;
    return known ? names[status - HT_ERROR_SYSTEM] : textf("%d", status);
}

void expect_status_of(const char *what, ht_status status, ht_status expected)
{
    if (status != expected)
        ck_abort_msg("%s returned %s, not %s", what, status_name(status), status_name(expected));
}

void expect_count(const char *what, uint64_t count, uint64_t expected)
{
    if (count != expected)
        ck_abort_msg("%s: %" PRIu64 ", not %" PRIu64, what, count, expected);
}

void expect_text(const char *what, const char *text, const char *expected)
{
    if (strcmp(text, expected) != 0)
        ck_abort_msg("%s is \"%.100s\" (%zu bytes), not \"%.100s\" (%zu bytes)", what, text,
                     strlen(text), expected, strlen(expected));
}
