/* Real sessions, against counts that were made without their readers. */
#include <stdio.h>

#include "rig.h"

#include "base/file.h"

static const char *shared;

struct counts {
    int calls, failed_calls, prompts, errors;
    int64_t input_tokens, output_tokens;
};

/* The calls are those of the reference parse, and Claude Code's token sums are ccusage's. */
static const struct {
    const char *path;
    struct counts counts;
} sessions[] = {
    {"transcripts/claude-code/cc-01-v2.1.17.jsonl", {71, 5, 7, 1, 3241279, 146}},
    {"transcripts/claude-code/cc-02-v2.1.17.jsonl", {13, 0, 8, 0, 944683, 50}},
    {"transcripts/claude-code/cc-03-v2.0.76.jsonl", {10, 0, 3, 0, 1304003, 2038}},
    {"transcripts/claude-code/cc-04-v2.1.14.jsonl", {46, 2, 0, 0, 3527617, 265}},
    /* ccusage adds 247071 and 86, which a subagent's own file has and this one only echoes. */
    {"transcripts/claude-code/cc-05-v2.1.17.jsonl", {15, 1, 6, 0, 803653, 72}},
    {"transcripts/claude-code/cc-06-v2.1.215.jsonl", {262, 15, 26, 2, 75197399, 246369}},
    {"transcripts/claude-code/cc-07-v2.1.205.jsonl", {30, 1, 3, 0, 2162018, 20998}},
    {"transcripts/claude-code/cc-08-v2.1.217.jsonl", {49, 1, 1, 0, 5213497, 25933}},
    {"transcripts/claude-code/cc-09-v1.0.108.jsonl", {21, 3, 1, 0, 372135, 3629}},
    /* The reference also counts five polls, which belong to their commands. */
    {"transcripts/claude-code/cc-10-v1.0.98.jsonl", {162, 23, 2, 0, 3786648, 51933}},
    /* The output tokens are those of its `result` record. */
    {"transcripts/claude-stream-json/stream-01-v2.1.220.jsonl", {1, 0, 0, 0, 51005, 166}},
    {"more/claude-code", {11, 0, 1, 0, 302975, 2301}},
    /* Codex's calls are counted without polls, and its tokens are the last totals that it wrote. */
    {"transcripts/codex/codex-01-v0.142.2.jsonl", {177, 17, 10, 0, 11070182, 71829}},
    /* Its total also has 88335 and 69, of a response that an interrupt left without a count. */
    {"transcripts/codex/codex-02-v0.141.0.jsonl", {91, 4, 26, 0, 9706817, 40224}},
    {"transcripts/codex/codex-03-v0.140.0.jsonl", {86, 1, 5, 0, 1578777, 19131}},
    {"transcripts/codex/codex-04-v0.58.0.jsonl", {39, 3, 1, 0, 1099261, 22305}},
    {"transcripts/codex/codex-05-v0.36.0.jsonl", {51, 1, 6, 0, 2280287, 25914}},
    {"more/codex/sessions/2026/04/11", {3, 0, 0, 0, 275339, 1441}},
    /* counts.json misses two launches that Codex refused. */
    {"more/codex/sessions/2026/04/23", {9, 2, 1, 0, 116990, 1201}},
    /* counts.json has 69 scripts and 8 waits. The scripts make 98 calls that are no polls. It
     * misses three runs of `go test` that end in FAIL, and whose exit codes were not printed. */
    {"more/codex/sessions/2026/07/22", {98, 5, 4, 0, 8686131, 36752}},
    {"more/codex-exec", {44, 0, 0, 0, 360265, 10461}},
    /* The calls below are those of counts.json where it has them, and the tokens are jq's sums. */
    {"transcripts/pi/pi-01.jsonl", {391, 37, 88, 1, 47526750, 83156}},
    {"transcripts/crush/crush-01.db", {21, 3, 14, 3, 0, 0}},
    {"transcripts/crush/crush-02.db", {48, 7, 17, 0, 0, 0}},
    {"more/opencode/export-01-v1.14.30.json", {5, 1, 1, 0, 163284, 165}},
    {"more/opencode/export-02-v1.14.30.json", {13, 1, 1, 0, 569130, 710}},
    {"more/opencode/export-03-v1.14.30.json", {34, 7, 1, 0, 1553603, 5066}},
    {"more/opencode/opencode-01-v1.18.13.db", {1, 0, 3, 0, 8200, 1985}},
    {"more/opencode/opencode-03-v2-beta.db", {2, 1, 4, 0, 41883, 295}},
    {"more/gemini/gemini-01.jsonl", {2, 1, 1, 0, 35870, 663}},
    {"more/gemini/gemini-02.jsonl", {0, 0, 1, 1, 0, 0}},
    {"more/gemini/gemini-03.jsonl", {4, 0, 3, 0, 85372, 2341}},
    {"more/gemini/gemini-04.json", {10, 0, 3, 0, 248924, 3467}},
    /* This version counts input only for the whole session. The output is its own total. */
    {"more/copilot/copilot-01-v1.0.78/events.jsonl", {3, 2, 1, 0, 0, 2133}},
    {"more/copilot/copilot-02-v1.0.78/events.jsonl", {0, 0, 2, 1, 0, 1}},
    {"more/copilot/copilot-03-v1.0.78/events.jsonl", {2, 2, 1, 0, 0, 978}},
};

static int64_t integer_of(const ht_item *item, const char *name)
{
    for (size_t i = 0; i < item->n_attributes; i++) {
        if (str_equal(str_of(item->attributes[i].name), str_from(name)))
            return item->attributes[i].integer;
    }
    return 0;
}

static bool count_item(void *context, struct item *item)
{
    struct counts *counts = context;
    const ht_item *abi = &item->abi;
    bool is_call = abi->kind == HT_ITEM_TOOL;
    counts->calls += is_call;
    counts->failed_calls += is_call && abi->flags & HT_ITEM_IS_ERROR;
    counts->prompts += str_equal(str_of(abi->name), STR("user-message"));
    counts->errors += str_equal(str_of(abi->name), STR("error"));
    counts->input_tokens += integer_of(abi, "gen_ai.usage.input_tokens");
    counts->output_tokens += integer_of(abi, "gen_ai.usage.output_tokens");
    return true;
}

static void fail_on_error(void *, const char *path, uint64_t line, const char *message)
{
    ck_abort_msg("%s:%d: %s", path, (int)line, message);
}

static const char *shown(const char *path, const struct counts *counts)
{
    return textf("%s: %d calls, %d failed, %d prompts, %d errors, %lld in, %lld out", path,
                 counts->calls, counts->failed_calls, counts->prompts, counts->errors,
                 (long long)counts->input_tokens, (long long)counts->output_tokens);
}

START_TEST(the_counts_agree)
{
    struct workspace workspace = {0};
    for (size_t i = 0; i < ARRAY_LEN(sessions); i++) {
        const char *path = sessions[i].path;
        struct counts counts = {0};
        struct output output = {.context = &counts, .item = count_item, .error = fail_on_error};
        input_read_all(&workspace, &output, textf("%s/corpus/%s", shared, path));
        assert_items(shown(path, &counts), shown(path, &sessions[i].counts));
    }
    workspace_free(&workspace);
}
END_TEST

static bool add_hash(void *sum, struct item *item)
{
    *(uint64_t *)sum += item_hash(item) ^ table_hash(str_of(item->abi.turn_key)) ^
                        (uint64_t)integer_of(&item->abi, "gen_ai.usage.output_tokens");
    return true;
}

static uint64_t sum_of_items(struct str text, bool pauses)
{
    uint64_t sum = 0;
    struct workspace workspace = {0};
    struct output output = {.context = &sum, .item = add_hash, .error = fail_on_error};
    struct input *input =
        input_new(&workspace, &output, &(struct input_options){.name = "-", .is_pipe = true});
    while (text.len) {
        input_feed(input, str_split(&text, '\n'));
        if (pauses)
            input_pause(input);
        input_feed(input, STR("\n"));
    }
    input_finish(input);
    input_free(input);
    workspace_free(&workspace);
    return sum;
}

START_TEST(a_pause_after_each_line_changes_no_key_or_count)
{
    for (size_t i = 0; i < ARRAY_LEN(sessions); i++) {
        struct buf text = {0};
        if (!str_ends_with(str_from(sessions[i].path), STR(".jsonl")))
            continue;
        MUST(file_read(textf("%s/corpus/%s", shared, sessions[i].path), SIZE_MAX, &text) == 0);
        ck_assert_msg(sum_of_items(buf_str(&text), true) == sum_of_items(buf_str(&text), false),
                      "%s", sessions[i].path);
        buf_free(&text);
    }
}
END_TEST

int main(int argc, char **argv)
{
    shared = argc == 2 ? argv[1] : "";
    if (access(textf("%s/corpus/transcripts", shared), R_OK) != 0) {
        puts("skipped: the shared data is not there");
        return 77;
    }
    return RUN_TESTS("real-sessions", the_counts_agree,
                     a_pause_after_each_line_changes_no_key_or_count);
}
