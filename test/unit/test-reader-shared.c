/* Real transcripts against agent-trace's parse of them. Every difference is counted under its
 * reason, and the counts are pinned. */
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/timestamp.h"
#include "reader-rig.h"
#include "shim/follow/follow.h"
#include "shim/transcript/text.h"

static const char *shared;

struct entry {
    uint32_t kind;
    int64_t seq;
    int64_t result_bytes;
    bool failed;
    bool has_result;
    bool is_matched;
    const char *session_id;
    const char *timestamp;
    const char *name;
    const char *action;
    const char *text;
};

struct entries {
    struct entry all[1024];
    size_t len;
};

static bool add_entry(void *context, ht_item *item)
{
    struct entries *entries = context;
    ck_assert_uint_lt(entries->len, ARRAY_LEN(entries->all));
    entries->all[entries->len++] = (struct entry){
        .kind = item->kind,
        .seq = item->seq,
        .result_bytes = item->result_bytes,
        .failed = item->flags & HT_ITEM_IS_ERROR,
        .has_result = item->end_time,
        .session_id = textf("%.*s", STR_ARG(item->session_id)),
        .timestamp = textf("%.*s", STR_ARG(item->timestamp)),
        .name = textf("%.*s", STR_ARG(item->name)),
        .action = textf("%.*s", STR_ARG(item->action)),
        .text = textf("%.*s", STR_ARG(item->text)),
    };
    return true;
}

static void fail_on_error(void *context, const char *path, uint64_t line, const char *message)
{
    (void)context;
    ck_abort_msg("%s:%d: %s", path, (int)line, message);
}

static void read_entries(const char *path, struct entries *entries)
{
    entries->len = 0;
    transcript_read_path(path, &(struct transcript_output){entries, add_entry, fail_on_error});
}

static bool equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

/* agent-trace cuts notes, leaves Claude Code's marks undated, and keeps a leading reminder. */
static bool is_same(const struct entry *ours, const struct entry *theirs)
{
    if (ours->kind != theirs->kind || !equal(ours->name, theirs->name) ||
        (*theirs->timestamp && !equal(ours->timestamp, theirs->timestamp)))
        return false;
    if (ours->kind == HT_ITEM_TOOL)
        return ours->result_bytes == theirs->result_bytes;
    struct str note = str_from(theirs->text);
    if (str_starts_with(note, STR("<system-reminder>")))
        note = str_trim(text_after(note, STR("</system-reminder>")));
    return str_equal(str_head(str_from(ours->text), 1000), str_head(note, 1000));
}

static struct entry *match(struct entries *ours, const struct entry *theirs)
{
    for (struct entry *entry = ours->all; entry < ours->all + ours->len; entry++) {
        if (!entry->is_matched && is_same(entry, theirs)) {
            entry->is_matched = true;
            return entry;
        }
    }
    return NULL;
}

static struct {
    int calls;
    /* Theirs, and not ours. */
    int untyped_prompts; /* skill bodies, summaries, interrupts, a subagent's instructions */
    /* Ours, and not theirs. */
    int provider_errors, aborted_turns, slash_commands, web_searches, crush_subagent_items;
    /* In both, but different. */
    int old_shell_actions, calls_without_result, crush_failures, aborted_commands;
} tally;

static void compare_calls(const char *path, const struct entry *ours, const struct entry *theirs)
{
    tally.calls++;
    if (equal(ours->name, "shell"))
        tally.old_shell_actions++;
    else
        ck_assert_str_eq(ours->action, theirs->action);
    ck_assert(ours->failed || !theirs->failed);
    if (ours->failed == theirs->failed)
        return;
    if (!ours->has_result)
        tally.calls_without_result++;
    else if (strstr(path, "/crush-"))
        tally.crush_failures++;
    else
        tally.aborted_commands++;
}

static void count_extra(const char *path, const struct entry *ours)
{
    if (equal(ours->name, "error"))
        tally.provider_errors++;
    else if (equal(ours->name, "turn-aborted"))
        tally.aborted_turns++;
    else if (equal(ours->name, "user-message") && ours->text[0] == '/')
        tally.slash_commands++;
    else if (equal(ours->name, "web_search"))
        tally.web_searches++;
    else if (strstr(path, "/crush-02"))
        tally.crush_subagent_items++;
    else
        ck_abort_msg("%s: an extra %s: %s", path, ours->name, ours->text);
}

/* How many calls before this item agent-trace leaves out, or puts last for want of a result. */
static int64_t n_displaced(const char *path, const struct entries *ours, const struct entry *item)
{
    int64_t n = 0;
    for (const struct entry *call = ours->all; call < ours->all + ours->len; call++)
        n += call->kind == HT_ITEM_TOOL && call->seq < item->seq &&
             (equal(call->name, "web_search") || (!call->has_result && !strstr(path, "/codex-")));
    return n;
}

static void compare(const char *path, const char *reference)
{
    static struct entries ours, theirs;
    read_entries(path, &ours);
    read_entries(reference, &theirs);
    for (const struct entry *wanted = theirs.all; wanted < theirs.all + theirs.len; wanted++) {
        const struct entry *found = match(&ours, wanted);
        if (!found) {
            ck_assert_msg(equal(wanted->name, "user-message") && strstr(path, "/cc-"),
                          "%s: no %s at %s", path, wanted->name, wanted->timestamp);
            tally.untyped_prompts++;
            continue;
        }
        if (found->kind == HT_ITEM_TOOL)
            compare_calls(path, found, wanted);
        ck_assert_str_eq(found->session_id, wanted->session_id);
        if (found->kind == HT_ITEM_MARK || found->has_result)
            ck_assert_msg(found->seq ==
                              wanted->seq +
                                  (strstr(path, "/crush-") ? 0 : n_displaced(path, &ours, found)),
                          "%s: the seq of %s at %s", path, found->name, found->timestamp);
    }
    for (const struct entry *entry = ours.all; entry < ours.all + ours.len; entry++) {
        ck_assert(timestamp_parse(str_from(entry->timestamp)));
        if (!entry->is_matched)
            count_extra(path, entry);
    }
}

START_TEST(each_difference_from_the_reference_has_a_reason)
{
    glob_t found;
    MUST(glob(textf("%s/corpus/transcripts/*/*.expected.jsonl", shared), 0, NULL, &found) == 0);
    ck_assert_uint_eq(found.gl_pathc, 19);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *reference = found.gl_pathv[i];
        struct str stem = text_before(str_from(reference), STR(".expected"));
        compare(textf("%.*s.%s", STR_ARG(stem), strstr(reference, "/crush-") ? "db" : "jsonl"),
                reference);
    }
    globfree(&found);

    ck_assert_int_eq(tally.calls, 1634);
    ck_assert_int_eq(tally.untyped_prompts, 22);
    ck_assert_int_eq(tally.provider_errors, 7);
    ck_assert_int_eq(tally.aborted_turns, 25);
    ck_assert_int_eq(tally.slash_commands, 6);
    ck_assert_int_eq(tally.web_searches, 4);
    ck_assert_int_eq(tally.crush_subagent_items, 12);
    ck_assert_int_eq(tally.old_shell_actions, 84);
    ck_assert_int_eq(tally.calls_without_result, 21);
    ck_assert_int_eq(tally.crush_failures, 9);
    ck_assert_int_eq(tally.aborted_commands, 1);
}
END_TEST

static const char *followed_in_pieces(const char *dir, const char *path, struct str rest,
                                      struct rng *rng)
{
    struct seen_items items;
    collect_into(&items);
    items.with_sessions = true;
    struct follow *follow = follow_new(&(struct follow_options){&dir, 1, 0}, &items.output);
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
    MUST(follow && fd >= 0);
    while (rest.len) {
        struct str piece = str_head(rest, 1 + rng_below(rng, 1U << rng_below(rng, 16)));
        MUST(write(fd, piece.data, piece.len) == (ssize_t)piece.len);
        rest = str_skip(rest, piece.len);
        while (follow_step(follow))
            ;
    }
    close(fd);
    follow_free(follow);
    return take(&items);
}

START_TEST(following_gives_what_a_full_read_gives)
{
    struct rng rng = {7};
    int n_open = 0;
    glob_t found;
    MUST(glob(textf("%s/corpus/transcripts/*/*[0-9].jsonl", shared), 0, NULL, &found) == 0);
    ck_assert_uint_eq(found.gl_pathc, 17);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct buf text = {0};
        MUST(file_read(found.gl_pathv[i], SIZE_MAX, &text) == 0);
        const char *dir = scratch_dir();
        const char *path = textf("%s/t.jsonl", dir);
        const char *followed = followed_in_pieces(dir, path, buf_str(&text), &rng);
        buf_free(&text);

        struct seen_items items;
        collect_into(&items);
        items.with_sessions = true;
        transcript_read_path(path, &items.output);
        struct str full = str_from(take(&items));
        ck_assert_msg(str_starts_with(full, str_from(followed)), "%s differs", found.gl_pathv[i]);
        /* Only a full read emits the calls that are open at the end. */
        for (full = str_skip(full, strlen(followed)); full.len; n_open++)
            ck_assert(str_contains(str_split(&full, '\n'), STR(" 0B failed ")));
    }
    globfree(&found);
    ck_assert_int_eq(n_open, 2);
}
END_TEST

int main(int argc, char **argv)
{
    shared = argc == 2 ? argv[1] : "";
    if (access(textf("%s/corpus/transcripts", shared), R_OK) != 0) {
        puts("skipped: the shared data is not there");
        return 77;
    }
    return RUN_TESTS("reader-shared", each_difference_from_the_reference_has_a_reason,
                     following_gives_what_a_full_read_gives);
}
