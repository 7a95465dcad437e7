/* The item stream, which can say all that the ABI can. */
#include <stdlib.h>

#include "rig.h"

#define SESSION "{'kind':'session','name':'w','session':{'key':'k','harness':'pi','cwd':'/p'}}\n"
#define MARK_WITH(members) "{'kind':'mark','mark':{'type':'m'," members "}}\n"
#define MARK(note) MARK_WITH("'note':'" note "'")
#define EVENT(members) "{'kind':'event','event':{'tool':'T','action':'read'," members "}}\n"
#define ORPHAN ": this mark follows no valid session line\n"

static struct item *last;

static bool keep_item(void *, struct item *item)
{
    free(last);
    last = item_copy(item);
    return true;
}

/* For what the rig does not show. */
static const struct item *last_of(const char *records)
{
    struct workspace workspace = {0};
    struct output output = {.item = keep_item};
    input_read_all(&workspace, &output, write_records(scratch_dir(), "a.jsonl", records));
    workspace_free(&workspace);
    return last;
}

START_TEST(items_belong_to_the_last_session)
{
    assert_items(items_of(SESSIONS | ORIGINS,
                          SESSION MARK("a") "{'kind':'usage'}\n"
                                            "{'kind':'session','session':{'key':'j','id':'i',"
                                            "'title':'t','model':'m','new':[]}}\n" MARK("b")),
                 "= w|pi|k|||/p|\nm (/p /p): a\n= ||j|i|t||m\nm (? ?): b\n");
}
END_TEST

START_TEST(a_missing_key_is_derived)
{
    /* printf 'pi\0/a' | sha256sum */
    assert_items(
        items_of(SESSIONS, "{'kind':'session','session':{'harness':'pi','path':'/a'}}\n" MARK("")),
        "= |pi|pi-5a94f60a6507f834d119baf4||||\nm\n");
    assert_items(items_of(0, "{'kind':'session','session':{}}\n" MARK("")),
                 "! 1: the session has no \"key\", \"path\" or \"id\"\n! 2" ORPHAN);
}
END_TEST

START_TEST(an_event_names_its_paths_for_consent)
{
    const char *records =
        SESSION EVENT("'targets':[{'path':'a`b','in':[{'path':'no'}]},'z',3],'summary':'s',"
                      "'outside':[{'path':'/q/a'},{'scope':'home'}],'resultBytes':7,'isError':true,"
                      "'quotesProse':true,'ts':'2026-01-01T00:00:01Z','endTs':1767225602");
    assert_items(items_of(0, records), "T read [a\"b z]+2 7B failed prose 1s-2s: s\n");
    const struct origin *origin = &last_of(records)->origin;
    ck_assert(list_has(origin->paths, STR("/q/a")) && list_has(origin->paths, STR("z")));
    ck_assert(str_equal(origin->script, STR("s")));
}
END_TEST

START_TEST(keys_place_an_item)
{
    assert_items(items_of(KEYS, SESSION EVENT("'key':'c','parentKey':'p','turnKey':'t'")
                                    MARK_WITH("'parentKey':'p','turnKey':'t'")),
                 "T read [] 0B {c < p @ t}\nm { <  @ }\n");
    const struct item *item = last_of(SESSION MARK_WITH("'key':'t','turnStartedAt':1767225601"));
    ck_assert_int_eq(item->abi.turn_started_at, (T0 + 1) * SECOND);
}
END_TEST

START_TEST(attributes_are_integers_or_text)
{
    const ht_item *abi = &last_of(SESSION MARK_WITH("'attributes':{'n':-7,'s':'7','f':0.5,"
                                                    "'b':true,'x':null,'y':[1],'z':{}}"))
                              ->abi;
    const char *shown = "";
    for (const ht_attribute *a = abi->attributes; a < abi->attributes + abi->n_attributes; a++)
        shown = textf("%s%.*s=%s ", shown, STR_ARG(a->name),
                      a->type == HT_ATTRIBUTE_INTEGER ? textf("%d", (int)a->integer)
                                                      : textf("'%.*s'", STR_ARG(a->string)));
    ck_assert_str_eq(shown, "n=-7 s='7' f='0.5' b='true' ");
    ck_assert_uint_eq(last_of(SESSION MARK_WITH("'attributes':[1]"))->abi.n_attributes, 0);
}
END_TEST

START_TEST(too_many_attributes_or_targets_cost_no_item)
{
    const char *attributes = "'a':0", *targets = "'t'";
    for (int i = 0; i < 300; i++) {
        attributes = textf("%s,'a%d':0", attributes, i);
        targets = textf("%s,'t%d'", targets, i);
    }
    const struct item *item =
        last_of(textf(SESSION EVENT("'attributes':{%s},'targets':[%s]"), attributes, targets));
    ck_assert_uint_eq(item->abi.n_attributes, HT_MAX_ATTRIBUTES);
    ck_assert_uint_eq(item->abi.n_targets, HT_MAX_TARGETS);
    ck_assert(list_has(item->origin.paths, STR("t299")));
}
END_TEST

START_TEST(anything_but_a_plain_no_opts_out)
{
    const char *const values[] = {"false", "null", "true", "'false'", "0", "{}"};
    const char *const places[][2] = {
        {"{'kind':'session','session':{'key':'k'},'optOut':", "}\n" MARK("")},
        {"{'kind':'session','session':{'key':'k','optOut':", "}}\n" MARK_WITH("'optOut':false")},
        {SESSION "{'kind':'mark','mark':{'type':'m'},'optOut':", "}\n"},
        {SESSION "{'kind':'mark','mark':{'type':'m','optOut':", "}}\n"},
    };
    for (size_t i = 0; i < ARRAY_LEN(values); i++) {
        for (size_t j = 0; j < ARRAY_LEN(places); j++)
            assert_items(items_of(0, textf("%s%s%s" SESSION MARK(""), places[j][0], values[i],
                                           places[j][1])),
                         i < 2 ? "m\nm\n" : "m opted-out\nm\n");
    }
}
END_TEST

START_TEST(an_exit_is_of_its_name_or_else_of_the_session)
{
    assert_items(items_of(SESSIONS, "{'kind':'exit'}\n{'kind':'flush'}\n" SESSION
                                    "{'kind':'exit'}\n{'kind':'exit','name':'v'}\n"),
                 "= ||||||\nflush\n= w|pi|k|||/p|\nexit\n= v||||||\nexit\n");
    assert_items(items_of(0, "{'kind':'session','optOut':true,'session':{'key':'k'}}\n"
                             "{'kind':'exit','name':'v'}\n"),
                 "exit\n");
}
END_TEST

START_TEST(a_traceparent_lasts_for_its_session)
{
    const char *traced = "{'kind':'session','session':{'key':'k','traceparent':'00-a-b-01'}}\n";
    ck_assert(str_equal(str_of(last_of(textf("%s" MARK(""), traced))->abi.traceparent),
                        STR("00-a-b-01")));
    ck_assert_uint_eq(last_of(textf("%s" SESSION MARK(""), traced))->abi.traceparent.len, 0);
}
END_TEST

START_TEST(whole_numbers_are_read_however_written)
{
    assert_items(items_of(0, SESSION EVENT("'resultBytes':1e3,'isError':1")
                                 EVENT("'resultBytes':'5','isError':'false'")),
                 "T read [] 1000B failed\nT read [] 5B\n");
    ck_assert_int_eq(last_of(SESSION "{'kind':'Mark ','mark':{'seq':'4'}}")->abi.seq, 4);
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
        {"'9999-99-99'", ""},
        {"1e999", ""},
        {"-1", ""},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++)
        assert_items(items_of(0, textf(SESSION MARK_WITH("'ts':%s"), cases[i][0])),
                     textf("m%s\n", cases[i][1]));
}
END_TEST

START_TEST(a_wrong_member_is_named)
{
    assert_items(items_of(0, MARK("early") SESSION
                          "{'kind':'event','event':3}\n{'mark':{}}\n" MARK_WITH("'seq':1.5")
                              MARK("ok")),
                 "! 1" ORPHAN "! 3: \"event\" must be an object\n"
                 "! 4: the line has no \"kind\"\n"
                 "! 5: \"seq\" must be an integer\n"
                 "m: ok\n");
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
            items_of(0, textf(SESSION "%s\n" MARK("private") SESSION MARK("ok"), torn[i]));
        assert_items(strchr(got, '\n'), "\n! 3" ORPHAN "m: ok\n");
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
        collect_into(&items, 0);
        struct input *input = input_new(&items.workspace, &items.output,
                                        &(struct input_options){.name = "-", .is_pipe = true});
        input_feed(input, str_from(json(textf(SESSION "%s", around[i][0]))));
        input_feed(input, (struct str){hole, sizeof hole});
        input_feed(input, str_from(json(textf("%s" SESSION MARK("ok"), around[i][1]))));
        input_free(input);
        assert_items(
            take(&items),
            textf("! 2: lost data: a run of NUL bytes\n! %d" ORPHAN "m: ok\n", i == 1 ? 2 : 3));
        collect_end(&items);
    }
}
END_TEST

int main(void)
{
    return RUN_TESTS("item-stream", items_belong_to_the_last_session, a_missing_key_is_derived,
                     an_event_names_its_paths_for_consent, keys_place_an_item,
                     attributes_are_integers_or_text, too_many_attributes_or_targets_cost_no_item,
                     anything_but_a_plain_no_opts_out,
                     an_exit_is_of_its_name_or_else_of_the_session,
                     a_traceparent_lasts_for_its_session, whole_numbers_are_read_however_written,
                     times_are_read_however_written_but_never_guessed, a_wrong_member_is_named,
                     a_damaged_session_line_lends_no_consent, a_hole_may_hide_a_session_line);
}
