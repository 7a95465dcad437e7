#include "generate.h"

#include <stdio.h>

#include <json.h>

#include "base/buf.h"
#include "base/timestamp.h"
#include "test/support/support.h"

#define PICK(rng, choices) (choices)[rng_below(rng, ARRAY_LEN(choices))]

static const char *const plain_words[] = {
    "git",  "diff",    "--stat", "main",   "src/parser.c", "grep",  "-rn",   "\"retry\"", "make",
    "test", "&&",      "|",      "head",   "-20",          "go",    "./...", "build",     "the",
    "fix",  "handler", "ls",     "config", "docs/api.md",  "cargo", "--all", "2>&1",      "a91f3c7",
};
static const char *const non_ascii_words[] = {"größe", "файл",  "テスト", "修复",
                                              "→",     "naïve", "🙂"};
static const char *const escaped_words[] = {"\"a\"", "\\n", "\n", "\t\"", "C:\\x\\y", "\x1b[0m"};
static const char *const secret_labels[] = {"password=", "--token ", "Authorization: Bearer "};

static void put_word(struct buf *text, struct rng *rng, enum flavour flavour)
{
    if (flavour == TEXT_SECRETS)
        buf_printf(text, "%s%llx ", PICK(rng, secret_labels), (unsigned long long)rng_next(rng));
    else if (flavour == TEXT_NON_ASCII)
        buf_printf(text, "%s ", PICK(rng, non_ascii_words));
    else if (flavour == TEXT_ESCAPES)
        buf_printf(text, "%s ", PICK(rng, escaped_words));
    else
        buf_printf(text, "%s ", PICK(rng, plain_words));
}

static void add_text(json_object *object, const char *key, struct buf *text)
{
    json_object_object_add(object, key, json_object_new_string(buf_cstr(text)));
    buf_clear(text);
}

static json_object *make_targets(const struct shape *shape, struct rng *rng, struct buf *text)
{
    json_object *targets = json_object_new_array();
    for (size_t i = 0; i < shape->n_targets; i++) {
        json_object *target = json_object_new_object();
        buf_printf(text, "internal/module%u/file%u.go", (unsigned)rng_below(rng, 40),
                   (unsigned)rng_below(rng, 200));
        add_text(target, "path", text);
        json_object_array_add(targets, target);
    }
    return targets;
}

/* One in ten is a prompt. */
static void write_item(FILE *file, const struct shape *shape, struct rng *rng, size_t seq)
{
    bool is_prompt = rng_below(rng, 10) == 0;
    json_object *item = json_tokener_parse(is_prompt ? "{\"type\":\"user-message\"}"
                                                     : "{\"tool\":\"Bash\",\"action\":\"exec\"}");
    json_object_object_add(item, "seq", json_object_new_uint64(seq));
    struct buf text = {0};
    timestamp_put(&text, ITEM_EPOCH + (int64_t)(seq * SECOND + rng_below(rng, SECOND)));
    add_text(item, "ts", &text);
    for (size_t len = shape->text_len * (75 + rng_below(rng, 50)) / 100; text.len < len;)
        put_word(&text, rng, shape->flavour);
    add_text(item, is_prompt ? "note" : "summary", &text);
    if (!is_prompt) {
        json_object_object_add(item, "targets", make_targets(shape, rng, &text));
        json_object_object_add(item, "resultBytes", json_object_new_uint64(rng_below(rng, 9000)));
    }
    const char *kind = is_prompt ? "mark" : "event";
    fprintf(file, "{\"kind\":\"%s\",\"%s\":%s}\n", kind, kind,
            json_object_to_json_string_ext(item, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(item);
    buf_free(&text);
}

const char *generate_stream(const struct shape *shape)
{
    const char *path = textf("%s/items.jsonl", scratch_dir());
    FILE *file = fopen(path, "we");
    MUST(file);
    struct rng rng = {1};
    for (size_t i = 0; i < shape->n_items; i++) {
        size_t session = i % shape->n_sessions;
        if (i == 0 || shape->n_sessions > 1)
            fprintf(
                file,
                "{\"kind\":\"session\",\"name\":\"worker-%zu\",\"session\":{\"key\":\"key-%zu\","
                "\"id\":\"%08zx-0000-4000-8000-000000000000\",\"harness\":\"claude-code\","
                "\"cwd\":\"/srv/work/project\",\"model\":\"large-model-2\","
                "\"title\":\"Fix the parser\"}}\n",
                session % 8, session, session);
        write_item(file, shape, &rng, i / shape->n_sessions);
    }
    MUST(fclose(file) == 0);
    return path;
}
