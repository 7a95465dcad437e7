/* The item stream, and what every input shares: lines, damage, files and folders. */
#include <sys/stat.h>

#include "reader-rig.h"

#define SESSION "{'kind':'session','name':'w','session':{'key':'k','harness':'pi','cwd':'/p'}}\n"
#define MARK(note) "{'kind':'mark','mark':{'seq':1,'type':'m','note':'" note "'}}\n"
#define EVENT(lists)                                                                          \
    "{'kind':'event','event':{'seq':2,'ts':'2026-01-01T00:00:01Z','tool':'T','action':'read'" \
    "," lists ",'resultBytes':7,'isError':true,'summary':'s','endTs':'2026-01-01T00:00:02Z'}}\n"

START_TEST(items_belong_to_the_last_session)
{
    assert_items(
        sessions_of(NULL,
                    SESSION MARK("a") "{'kind':'usage'}\n{'kind':'exit'}\n"
                                      "{'kind':'session','session':{'key':'j','id':'i','title':'t',"
                                      "'model':'m','new':[]}}\n" MARK("b")),
        "= w|pi|k|||/p|\n1 m: a\nexit\n= ||j|i|t||m\n1 m: b\n");
}
END_TEST

START_TEST(files_with_no_final_newline_can_be_joined)
{
    assert_items(items_of(SESSION "{'kind':'usage'}{'kind':'exit'}" MARK("ends in }{")),
                 "exit\n1 m: ends in }{\n");
}
END_TEST

START_TEST(recurring_session_lines_keep_their_own_names)
{
    struct buf records = {0}, expected = {0};
    for (int i = 0; i < 1200; i++) {
        int n = i % 2 ? 999 : i / 2 % 300;
        buf_printf(
            &records,
            "{'kind':'session','name':'w%03d','session':{'key':'k%03d','new':'%80s'}}\n" MARK(""),
            n, n, "");
        buf_printf(&expected, "= w%03d||k%03d||||\n1 m\n", n, n);
    }
    ck_assert(strcmp(sessions_of(NULL, buf_cstr(&records)), buf_cstr(&expected)) == 0);
    buf_free(&records);
    buf_free(&expected);
}
END_TEST

START_TEST(a_missing_key_is_derived)
{
    /* printf 'pi\0/a' | sha256sum */
    ck_assert_str_eq(
        sessions_of(NULL, "{'kind':'session','session':{'harness':'pi','path':'/a'}}\n" MARK("")),
        "= |pi|pi-5a94f60a6507f834d119baf4||||\n1 m\n");
}
END_TEST

START_TEST(the_short_cut_reads_as_the_parser_does)
{
    const char *const paths[][2] = {{"a", "a"},      {"{a,b}.c", "{a,b}.c"}, {"a}],`", "a}],\""},
                                    {"a`b", "a\"b"}, {"a\\\\", "a\\"},       {"a},", "a},"}};
    for (size_t i = 0; i < ARRAY_LEN(paths); i++) {
        const char *records = textf(
            SESSION EVENT("'targets':[{'path':'%s','touch':'hit','lines':[[1,2]]},{'path':'z'}],"
                          "'outside':[{'scope':'tmp','path':'%s'},{'scope':'home'}]"),
            paths[i][0], paths[i][0]);
        assert_items(items_of(records),
                     textf("2 T read [%s z]+2 7B failed 1s-2s: s\n", paths[i][1]));
    }
    assert_items(items_of(SESSION EVENT("'outside':[{}], 'targets': [{'weak':true,'path':'a'},3]")),
                 "2 T read [a]+1 7B failed 1s-2s: s\n");
}
END_TEST

START_TEST(the_short_cut_takes_any_members_in_any_order)
{
    const char *const cases[][2] = {
        {"'targets':[],'outside':[]", "2 T read [] 7B failed 1s-2s: s\n"},
        {"'targets':null", "2 T read [] 7B failed 1s-2s: s\n"},
        {"'new':{'a':1,'targets':[{'path':'x'}],'b':2}", "2 T read [] 7B failed 1s-2s: s\n"},
        {"'targets':[{'path':'a','in':[{},{'path':'b'}],'c':1}]",
         "2 T read [a] 7B failed 1s-2s: s\n"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++)
        assert_items(items_of(textf(SESSION EVENT("%s"), cases[i][0])), cases[i][1]);

    const char *summary = rng_text(&(struct rng){1}, "s", 100);
    assert_items(
        items_of(textf(SESSION "{'kind':'event','event':{'tool':'T,','summary':'%s,`a'}}\n"
                               "{'kind':'event','event':{'tool':'T','summary':'%s,`a'}}\n"
                               "{'kind':'event','event':{'seq':1,2,'summary':'%s'}}\n",
                       summary, summary, summary)),
        textf("0 T,  [] 0B: %s,\"a\n0 T  [] 0B: %s,\"a\n! 4: malformed JSON: quoted object "
              "property name expected\n",
              summary, summary));
}
END_TEST

START_TEST(whole_numbers_are_read_however_written)
{
    assert_items(
        items_of(SESSION
                 "{'kind':'event','event':{'seq':3.0,'resultBytes':1e3,'isError':1}}\n"
                 "{'kind':'Event ','event':{'seq':'4','resultBytes':'5','isError':'false'}}\n"
                 "{'kind':'mark','mark':{'seq':1e30}}\n"
                 "{'kind':'mark','mark':{'seq':'4x'}}\n"),
        "3   [] 1000B failed\n4   [] 5B\n"
        "! 4: \"seq\" must be an integer\n! 5: \"seq\" must be an integer\n");
}
END_TEST

START_TEST(times_are_read_however_written_but_never_guessed)
{
    const char *const cases[][2] = {
        {"'2026-01-01 00:01:00Z'", " 60s"},
        {"' 2026-01-01t00:01:00z '", " 60s"},
        {"'2026-01-01T01:31:00+0130'", " 60s"},
        {"'2025-12-31 19:01:00.5-05'", " 60.5s"},
        {"'2026-01-01 01:01:00,25 +01:00'", " 60.25s"},
        {"'2026-01-01 01:01:00 +0100 CET'", " 60s"},
        {"'2026-01-01 00:01 UTC'", " 60s"},
        {"1767225660", " 60s"},
        {"1767225660.5", " 60.5s"},
        {"1767225660250", " 60.25s"},
        {"'2026-01-01 00:01:00'", ""},
        {"'2026-01-01 00:01:00 CET'", ""},
        {"'2026-01-01'", ""},
        {"'2026'", ""},
        {"-1", ""},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++)
        assert_items(items_of(textf(SESSION "{'kind':'mark','mark':{'ts':%s}}", cases[i][0])),
                     textf("0 %s\n", cases[i][1]));
}
END_TEST

START_TEST(a_bad_line_costs_only_itself)
{
    assert_items(
        items_of("oops\n" MARK("early") SESSION
                 "{'kind':'mark'\n[]\n{} x\n"
                 "{'kind':'event','event':3}\n{'kind':'mark','mark':{'seq':1.5}}\n" MARK("ok")),
        "! 1: malformed JSON: unexpected character\n"
        "! 2: this mark follows no valid session line\n"
        "! 4: malformed JSON: unexpected end\n"
        "! 5: malformed JSON: not an object\n"
        "! 6: malformed JSON: unexpected character\n"
        "! 7: \"event\" must be an object\n"
        "! 8: \"seq\" must be an integer\n"
        "1 m: ok\n");
}
END_TEST

START_TEST(a_damaged_session_line_lends_no_consent)
{
    const char *const torn[] = {"{'kind':'session','name':'priv",
                                "{'kind':'ses",
                                "{",
                                "k','cwd':'/q'}}",
                                "0Z'}}",
                                "{'name':'priv','session':{'key':'p'}}",
                                "{'kind':'session','name':7,'session':{'key':'p'}}",
                                "{'kind':'session','session':{'key':'p','cwd':['/q']}}"};
    for (size_t i = 0; i < ARRAY_LEN(torn); i++) {
        const char *got =
            items_of(textf(SESSION "%s\n" MARK("private") SESSION MARK("ok"), torn[i]));
        ck_assert_str_eq(strchr(got, '\n'),
                         "\n! 3: this mark follows no valid session line\n1 m: ok\n");
    }
}
END_TEST

START_TEST(a_hole_may_hide_a_session_line)
{
    static const char hole[512];
    const char *const around[][2] = {
        {"", "\n" MARK("private")},
        {"", MARK("private")},
        {"{'kind':'mark','mark':{'note':'a", "private'}}\n" MARK("private")}};
    for (size_t i = 0; i < ARRAY_LEN(around); i++) {
        struct seen_items items;
        collect_into(&items);
        struct transcript *transcript = transcript_new(NULL, &items.output);
        transcript_feed(transcript, str_from(json(textf(SESSION "%s", around[i][0]))));
        transcript_feed(transcript, (struct str){hole, sizeof hole});
        transcript_feed(transcript, str_from(json(textf("%s" SESSION MARK("ok"), around[i][1]))));
        transcript_free(transcript);
        assert_items(take(&items), textf("! 2: lost data: a run of NUL bytes\n! %d: this mark "
                                         "follows no valid session line\n1 m: ok\n",
                                         i == 1 ? 2 : 3));
    }
}
END_TEST

START_TEST(odd_text_and_times_cost_nothing)
{
    struct seen_items items;
    collect_into(&items);
    struct transcript *transcript = transcript_new(NULL, &items.output);
    transcript_feed(transcript,
                    str_from(json("\ufeff" SESSION "\r\n  \n{'kind':'mark','mark':{'note':'a")));
    transcript_feed(transcript, STR("\0"));
    transcript_feed(transcript, str_from(json("\xff\\u0000\\ud800.','ts':1e999}}\r\n"
                                              "{'kind':'mark','mark':{'ts':'9999-99-99'}}")));
    transcript_finish(transcript);
    transcript_free(transcript);
    ck_assert_str_eq(take(&items), "0 : a<NUL>\xff<NUL>\ufffd.\n0 \n");
}
END_TEST

START_TEST(a_line_past_the_limit_is_refused)
{
    static char filler[1 << 20];
    memset(filler, 'x', sizeof filler);
    struct seen_items items;
    collect_into(&items);
    struct transcript *transcript = transcript_new(NULL, &items.output);
    transcript_feed(transcript, str_from(json(SESSION)));
    for (int i = 0; i < 65; i++)
        transcript_feed(transcript, (struct str){filler, sizeof filler});
    transcript_feed(transcript, str_from(json("\n" MARK("ok"))));
    transcript_free(transcript);
    ck_assert_str_eq(take(&items), "! 2: line too long: the limit is 64 MiB\n1 m: ok\n");
}
END_TEST

START_TEST(other_files_are_named_for_what_they_are)
{
    assert_items(items_of(""), "");
    assert_items(items_of("{'a':1}\n"),
                 "! 0: neither an item stream nor a Claude Code, Codex or Pi transcript\n");
    assert_items(items_of("\x1f\x8b..\n..\n"), "! 0: compressed: pipe it through zcat\n");
    ck_assert_str_eq(items_at("/no/such/file"), "! 0: No such file or directory\n");
    ck_assert_str_eq(items_at(scratch_dir()), "! 0: no transcript in this folder\n");
}
END_TEST

START_TEST(a_folder_gives_its_transcripts_in_order)
{
    const char *dir = scratch_dir();
    MUST(mkdir(textf("%s/a", dir), 0700) == 0);
    MUST(symlink(dir, textf("%s/a/loop", dir)) == 0);
    MUST(mkfifo(textf("%s/pipe.jsonl", dir), 0600) == 0);
    scratch_write(dir, "b.jsonl", json("torn\n" SESSION MARK("b")));
    scratch_write(dir, "a/z.jsonl", json(SESSION MARK("a")));
    scratch_write(dir, "c.txt", json(SESSION MARK("c")));
    scratch_write(dir, "history.jsonl", json("{'display':'x'}\nnot json\n"));
    scratch_write(dir, "old.jsonl.zst", "\x28\xb5\x2f\xfd");
    ck_assert_str_eq(items_at(dir), "1 m: a\n! 1: malformed JSON\n1 m: b\n"
                                    "! 0: compressed: pipe it through zstdcat\n");
}
END_TEST

static bool count_and_stop(void *count, ht_item *item)
{
    (void)item;
    ++*(int *)count;
    return false;
}

START_TEST(the_output_can_stop_the_read)
{
    const char *dir = scratch_dir();
    scratch_write(dir, "a.jsonl", json(SESSION MARK("a") MARK("b") "torn"));
    scratch_write(dir, "b.jsonl", json(SESSION MARK("c")));
    int count = 0;
    ck_assert(
        !transcript_read_path(dir, &(struct transcript_output){&count, count_and_stop, NULL}));
    ck_assert_int_eq(count, 1);
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "reader-stream", items_belong_to_the_last_session,
        files_with_no_final_newline_can_be_joined, recurring_session_lines_keep_their_own_names,
        a_missing_key_is_derived, the_short_cut_reads_as_the_parser_does,
        the_short_cut_takes_any_members_in_any_order, whole_numbers_are_read_however_written,
        times_are_read_however_written_but_never_guessed, a_bad_line_costs_only_itself,
        a_damaged_session_line_lends_no_consent, a_hole_may_hide_a_session_line,
        odd_text_and_times_cost_nothing, a_line_past_the_limit_is_refused,
        other_files_are_named_for_what_they_are, a_folder_gives_its_transcripts_in_order,
        the_output_can_stop_the_read);
}
