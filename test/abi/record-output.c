/* usage: record-output PLUGIN DIR SETTINGS plain|keyed [ITEM_STREAM]
 * Sends the same items on every run, and leaves in DIR the body of each request, as logs.N or
 * traces.N, and the events file. Without a stream the items are made up, and hold no secret. */
#include <stdlib.h>

#include "harness_telemetry_loader.h"

#include "test/support/support.h"

#define PICK(rng, choices) (choices)[rng_below(rng, ARRAY_LEN(choices))]

enum {
    N_MADE_UP = 1500,
    TURN_LENGTH = 9,
};

static bool adds_keys;

/* Gives the item the members of ABI 1.1, which depend on nothing but its place in the run. */
static void send_keyed(struct host *host, ht_item item)
{
    static int64_t number;
    static const char *const marks[] = {"user-message", "response", "error", "turn-end"};
    int64_t place = number % TURN_LENGTH, turn = number++ - place;
    if (place % 3 == 0 || place == TURN_LENGTH - 1) {
        item.kind = HT_ITEM_MARK;
        item.name = ht_text(marks[(place + 2) / 3]);
    }
    item = keyed(item, textf("%d", (int)(turn + place)), textf("%d", (int)turn));
    item.parent_key = ht_text(place == 2 ? textf("%d", (int)turn + 1) : NULL);
    item.traceparent =
        ht_text(turn % 2 ? "00-0102030405060708090a0b0c0d0e0f10-1112131415161718-01" : NULL);
    host_send(host, WITH_ATTRIBUTES(item, text_attribute("error.type", "a \"kind\" of é"),
                                    text_attribute("empty", ""), integer_attribute("zero", 0),
                                    integer_attribute("count", (number % 2 ? -1 : 1) *
                                                                   (INT64_MAX >> number % 63))));
}

static void send_item(struct host *host, ht_item item)
{
    (adds_keys ? send_keyed : host_send)(host, item);
}

static ht_str made_up_text(struct rng *rng)
{
    static const char *const words[] = {"ls ",  "a.c ", "\"", "\\",   "\n",
                                        "\x01", "é",    "🙂", "\xff "};
    static const size_t lengths[] = {0, 1, 5, 20, 20, 60, 130, 300, 600, 2500};
    struct buf text = {0};
    for (size_t n = PICK(rng, lengths); n > 0; n--)
        buf_put(&text, str_from(PICK(rng, words)));
    ht_str kept = ht_text(textf("%.*s", STR_ARG(buf_str(&text))));
    buf_free(&text);
    return kept;
}

static void send_made_up(struct host *host, struct rng *rng, int64_t seq)
{
    static const char *const marks[] = {"user-message", "user-message", "compaction", "subagent",
                                        "error",        "turn-end",     "response",   ""};
    static const char *const stamps[] = {"", "", "soon", "2026-01-01T00:10:00.5+00:00"};
    ht_item item = tool_item(seq - (int64_t)rng_below(rng, 3), "");
    if (!rng_below(rng, 3))
        item = mark_item(item.seq, PICK(rng, marks), "");
    else if (!rng_below(rng, 8))
        item.name = item.action = made_up_text(rng);
    item.text = made_up_text(rng);
    item.flags = rng_below(rng, 4) ? 0 : HT_ITEM_IS_ERROR;
    item.session_key = ht_text(textf("%d", (int)rng_below(rng, 4)));
    if (!rng_below(rng, 8))
        item.session_id = item.session_title = item.session_cwd = item.model = made_up_text(rng);
    item.timestamp = ht_text(PICK(rng, stamps));
    item.end_time = rng_below(rng, 4) ? 0 : item.time + ((int64_t)rng_below(rng, 9) - 2) * SECOND;
    item.result_bytes = (int64_t)rng_below(rng, 1000) - 10;
    item.outside_count = (int64_t)rng_below(rng, 3) - 1;
    ht_str targets[4];
    item.targets = targets;
    for (uint64_t n = rng_below(rng, ARRAY_LEN(targets) + 1); item.n_targets < n;)
        targets[item.n_targets++] = made_up_text(rng);
    send_item(host, item);
}

static ht_str member_text(json_object *object, const char *pointer)
{
    json_object *text = json_at(object, pointer);
    return (ht_str){json_object_get_string(text), (uint64_t)json_object_get_string_len(text)};
}

static void send_line(struct host *host, json_object *session, json_object *line)
{
    json_object *call = json_at(line, "/event"), *given = call ? call : json_at(line, "/mark");
    ht_str targets[HT_MAX_TARGETS];
    ht_item item = {
        .size = sizeof item,
        .kind = call ? HT_ITEM_TOOL : HT_ITEM_MARK,
        .flags = json_object_get_boolean(json_at(given, "/isError")) ? HT_ITEM_IS_ERROR : 0,
        .harness = member_text(session, "/name"),
        .adapter = member_text(session, "/session/harness"),
        .session_key = member_text(session, "/session/key"),
        .session_id = member_text(session, "/session/id"),
        .session_title = member_text(session, "/session/title"),
        .session_cwd = member_text(session, "/session/cwd"),
        .model = member_text(session, "/session/model"),
        .seq = json_object_get_int64(json_at(given, "/seq")),
        .timestamp = member_text(given, "/ts"),
        .observed_at = ITEM_EPOCH,
        .name = member_text(given, call ? "/tool" : "/type"),
        .text = member_text(given, call ? "/summary" : "/note"),
        .action = member_text(given, "/action"),
        .targets = targets,
        .n_targets = MIN_OF(json_count(json_at(given, "/targets")), HT_MAX_TARGETS),
        .result_bytes = json_object_get_int64(json_at(given, "/resultBytes")),
        .outside_count = (int64_t)json_count(json_at(given, "/outside")),
    };
    for (size_t i = 0; i < item.n_targets; i++)
        targets[i] = member_text(json_nth(json_at(given, "/targets"), i), "/path");
    send_item(host, item);
}

static void send_stream(struct host *host, const char *path)
{
    json_object *lines = received_lines(path), *session = NULL;
    for (size_t i = 0; i < json_count(lines); i++) {
        if (json_at(json_nth(lines, i), "/session"))
            session = json_nth(lines, i);
        else
            send_line(host, session, json_nth(lines, i));
    }
}

static void save_requests(struct collector *collector, const char *dir)
{
    const struct request *request;
    for (size_t i = 0; (request = collector_request(collector, i)); i++) {
        FILE *file = fopen(textf("%s%s.%04zu", dir, strrchr(request->path, '/'), i), "we");
        MUST(file && fwrite(request->body.data, request->body.len, 1, file) && fclose(file) == 0);
    }
}

static char **arguments;

START_TEST(the_items_are_sent_and_saved)
{
    const char *dir = arguments[2];
    ht_library *library;
    MUST(ht_load(arguments[1], &library, NULL) == HT_OK);
    struct collector *collector = collector_start(NULL);
    struct host *host = host_new(
        ht_library_plugin(library),
        textf("[telemetry]\nlogs = true\ntraces = true\nexport_all = true\nendpoint = \"%s\"\n"
              "events_file = \"%s/events.jsonl\"\nshutdown_timeout = \"1m\"\n%s\n",
              collector_url(collector), dir, arguments[3]));
    host->args.flags = HT_INIT_LOSSLESS;
    adds_keys = strcmp(arguments[4], "keyed") == 0;
    host_start(host);
    struct rng rng = {10};
    for (int64_t seq = 0; !arguments[5] && seq < N_MADE_UP; seq++)
        send_made_up(host, &rng, seq);
    if (arguments[5])
        send_stream(host, arguments[5]);
    host_free(host);
    save_requests(collector, dir);
    collector_stop(collector);
    ht_unload(library);
}

int main(int argc, char **argv)
{
    MUST(argc == 5 || argc == 6);
    arguments = argv;
    return RUN_TESTS("record-output", the_items_are_sent_and_saved);
}
