#include <stdlib.h>

#include "rig.h"
#include "stores.h"

/* clang-format off */
#define MS(seconds) "17672256" #seconds "000"
#define CREATED(seconds) "'time':{'created':" MS(seconds) "}"
#define SPAN(from, to) "'time':{'created':" MS(from) ",'completed':" MS(to) "}"
#define TOKENS "'tokens':{'input':10,'output':3,'reasoning':2,'cache':{'read':5,'write':1}}"

#define USER(seconds) "'role':'user'," CREATED(seconds)
#define IN(folder) "'role':'assistant','modelID':'m','path':{'cwd':'" folder "'}"
#define ANSWER(folder, from, to) IN(folder) ",'finish':'stop'," SPAN(from, to)
#define TEXT(text) "{'type':'text','text':'" text "'}"
#define TOOL(name, state) "{'type':'tool','callID':'c','tool':'" name "','state':{" state "}}"
#define RAN(from, to) "'status':'completed','output':'okapi','time':{'start':" MS(from) ",'end':" MS(to) "}"
#define TOOL_V2(name, state, from, to) \
    "'content':[{'type':'tool','id':'c','name':'" name "','state':{" state "}," SPAN(from, to) "}]"
#define MOVE(from, to) "'previous':{'location':{'directory':'" from "'}},'location':{'directory':'" to "'}"
/* clang-format on */

static const char *path, *session = "ses_a";
static sqlite3 *db;
static struct seen_items items;
static struct buf messages; /* of version 1, as an export has them */

static void start(const char *tables, unsigned shows)
{
    path = textf("%s/opencode.db", scratch_dir());
    db = store_create(path, tables);
    opencode_put_session(db, tables == opencode_v1_tables ? "session" : "session_v2", session,
                         nullptr, "/p", T0);
    collect_into(&items, shows);
}

static void stop(struct input *input)
{
    input_free(input);
    collect_end(&items);
    buf_free(&messages);
    sqlite3_close(db);
}

/* The parts have a "|" between them. */
static void put_v1(const char *id, const char *data, const char *parts)
{
    opencode_put_message(db, session, id, nullptr, T0, json(textf("{%s}", data)));
    buf_printf(&messages, "%s{'info':{'id':'%s',%s},'parts':[", messages.len ? "," : "", id, data);
    int n = 0;
    for (struct str rest = str_from(parts); rest.len; n++) {
        struct str part = str_split(&rest, '|');
        opencode_put_part(db, id, textf("%s.%d", id, n), json(textf("%.*s", STR_ARG(part))));
        buf_printf(&messages, "%s%.*s", n ? "," : "", STR_ARG(part));
    }
    buf_put(&messages, STR("]}"));
}

static void put_v2(const char *id, const char *type, int seconds, const char *data)
{
    opencode_put_message(db, session, id, type, T0 + seconds, json(textf("{%s}", data)));
    buf_printf(&messages, "%s{'id':'%s','type':'%s',%s}", messages.len ? "," : "", id, type, data);
}

/* Both the store and an export of it give these. */
static void assert_both(const char *info, const char *expected)
{
    assert_items(items_at(items.shows, path), expected);
    const char *document = textf("{'info':{'id':'ses_a'," CREATED(00) ",%s},'messages':[%s]}", info,
                                 buf_cstr(&messages));
    assert_items(items_at(items.shows, write_records(scratch_dir(), "a.json", document)), expected);
}

static struct input *follow(void)
{
    return input_new(&items.workspace, &items.output,
                     &(struct input_options){.name = path, .is_followed = true});
}

static const char *news(struct input *input)
{
    ck_assert_int_eq(read_on(input), READ_IDLE);
    return take(&items);
}

/* clang-format off */
START_TEST(version_1_has_its_calls_responses_and_turns)
{
    start(opencode_v1_tables, RESPONSES | TURN_ENDS | KEYS);
    put_v1("1", USER(01), TEXT("go") "|{'type':'text','text':'okapi','synthetic':true}|"
                          "{'type':'text','text':'okapi','ignored':true}|{'type':'file','url':'okapi'}");
    put_v1("2", IN("/p") "," TOKENS "," SPAN(02, 05),
           TEXT("okapi") "|{'type':'retry','error':{}}|"
           TOOL("bash", RAN(03, 05) ",'input':{'command':'make'},'metadata':{'exit':2}"));
    put_v1("3", USER(04), TEXT("and this"));
    put_v1("4", IN("/p") "," SPAN(05, 06), TOOL("invalid", RAN(05, 06)));
    put_v1("5", IN("/p") "," SPAN(06, 07), TOOL("bash", RAN(06, 07) ",'metadata':{'exit':null}"));
    put_v1("6", ANSWER("/p", 07, 08) ",'tokens':{'total':13,'input':10,'output':3,'reasoning':2}", "");
    assert_both("'directory':'/p'",
        "user-message 1s {user-message:1 <  @ user-message:1}: go\n"
        "bash exec [] 5B failed exit=2 3s-5s {2/c <  @ user-message:1}: make\n"
        "response 2s-3s in=16 out=5 {response:2 <  @ user-message:1}\n"
        "user-message 4s {user-message:3 <  @ user-message:1}: and this\n"
        "invalid other [] 5B failed 5s-6s {4/c <  @ user-message:1}: invalid\n"
        "bash exec [] 5B failed 6s-7s {5/c <  @ user-message:1}: bash\n"
        "response 7s-8s in=10 out=3 {response:6 <  @ user-message:1}\n"
        "turn-end 8s ms=7000 {turn-end:user-message:1 <  @ user-message:1}\n");
    stop(nullptr);
}
END_TEST

START_TEST(version_1_marks_errors_interrupts_and_compactions)
{
    start(opencode_v1_tables, TURN_ENDS);
    put_v1("1", USER(01), TEXT("a"));
    put_v1("2", IN("/p") "," SPAN(01, 02) ",'error':{'name':'APIError','data':"
                "{'statusCode':503,'message':'down','responseBody':'okapi'}}", "");
    put_v1("3", USER(10), TEXT("b"));
    put_v1("4", USER(11), "{'type':'compaction','overflow':true}");
    put_v1("5", ANSWER("/p", 11, 12) ",'summary':true,'parentID':'4'", TEXT("okapi"));
    put_v1("6", USER(12), TEXT("b"));
    put_v1("7", IN("/p") "," SPAN(12, 13) ",'error':{'name':'MessageAbortedError'}", "");
    put_v1("8", USER(20), "{'type':'text','synthetic':true,'text':'The following tool was executed by the user'}");
    put_v1("9", IN("/p") "," SPAN(20, 21), TOOL("bash", RAN(20, 21) ",'input':{'command':'date'}"));
    assert_both("'directory':'/p'",
        "user-message 1s: a\n" "error 2s: (503): down\n" "turn-end 2s ms=1000\n"
        "user-message 10s: b\n" "compaction 12s\n" "turn-aborted 13s\n" "turn-end 13s ms=3000\n"
        "bash exec [] 5B 20s-21s: date\n");
    stop(nullptr);
}
END_TEST

START_TEST(in_version_1_a_prompt_is_where_its_answer_is)
{
    start(opencode_v1_tables, ORIGINS);
    put_v1("1", USER(01), TEXT("a"));
    put_v1("2", ANSWER("/p", 01, 02), "");
    put_v1("3", USER(10), TEXT("b"));
    put_v1("4", ANSWER("/payroll", 10, 11), "");
    put_v1("5", USER(20), TEXT("c") "|{");
    put_v1("6", "{", "");
    put_v1("7", USER(30), TEXT("d"));
    put_v1("8", ANSWER("/p", 30, 31), "");
    assert_items(items_at(ORIGINS, path),
        "user-message 1s (/p /p): a\n"
        "user-message 10s (/p /payroll): b\n"
        "! 0: message row 5: malformed JSON: unexpected end of data\n"
        "! 0: message row 6: malformed JSON: unexpected character\n"
        "user-message 20s (/p ?): c\n"
        "user-message 30s (/p /p): d\n");
    stop(nullptr);
}
END_TEST

START_TEST(a_fork_of_version_1_leaves_its_copies_out_and_answers_for_them)
{
    start(opencode_v1_tables, ORIGINS | TURN_ENDS);
    store_run(db, "UPDATE session SET time_created = " MS(10));
    put_v1("1", USER(01), TEXT("okapi"));
    put_v1("2", ANSWER("/payroll", 01, 02), TOOL("bash", RAN(01, 02)));
    put_v1("3", USER(11), TEXT("new"));
    assert_items(items_at(items.shows, path), "user-message 11s (/p /p /payroll): new\n");
    store_run(db, "DELETE FROM message WHERE id = '2'");
    assert_items(items_at(items.shows, path), "user-message 11s (/p /p ?): new\n");
    stop(nullptr);
}
END_TEST

START_TEST(version_1_is_followed_as_its_rows_are_written)
{
    start(opencode_v1_tables, TURN_ENDS | KEYS);
    struct input *input = follow();
    put_v1("1", USER(01), "");
    assert_items(news(input), "");
    put_v1("1", USER(01), TEXT("go"));
    assert_items(news(input), "user-message 1s {user-message:1 <  @ user-message:1}: go\n");
    put_v1("2", IN("/p") "," CREATED(02), TOOL("bash", "'status':'pending','input':{}"));
    put_v1("3", USER(03), TEXT("next"));
    assert_items(news(input), "");
    put_v1("2", IN("/p") "," CREATED(02), TOOL("bash", RAN(03, 04) ",'input':{'command':'make'}"));
    assert_items(news(input), "bash exec [] 5B 3s-4s {2/c <  @ user-message:1}: make\n");
    put_v1("2", IN("/p") "," SPAN(02, 04), TOOL("bash", RAN(03, 04) ",'input':{'command':'make'}"));
    put_v1("4", ANSWER("/p", 04, 05), "");
    assert_items(news(input),
        "user-message 3s {user-message:3 <  @ user-message:1}: next\n"
        "turn-end 5s ms=4000 {turn-end:user-message:1 <  @ user-message:1}\n");
    put_v1("5", IN("/p") "," CREATED(06), "");
    put_v1("6", USER(07), TEXT("stop"));
    assert_items(news(input), "");
    put_v1("5", IN("/p") "," SPAN(06, 08) ",'error':{'name':'MessageAbortedError'}", "");
    ck_assert_ptr_nonnull(strstr(news(input), ": stop\n"));
    ck_assert(!input_is_holding(input));
    stop(input);
}
END_TEST

START_TEST(version_2_has_its_calls_responses_and_turns)
{
    start(opencode_v2_tables, RESPONSES | TURN_ENDS);
    put_v2("1", "user", 1, CREATED(01) ",'text':'go','files':[{'data':'okapi'}]");
    put_v2("2", "system", 1, CREATED(01) ",'text':'okapi'");
    put_v2("3", "assistant", 2, "'time':{'created':" MS(02) ",'streamed':" MS(03) ",'completed':" MS(04) "}," TOKENS ","
           TOOL_V2("shell", "'status':'completed','input':{'command':'make'},"
                            "'metadata':{'status':'running','shellID':'j'}", 03, 04));
    put_v2("4", "compaction", 4, CREATED(04) ",'status':'completed','summary':'okapi'");
    put_v2("5", "synthetic", 5, CREATED(05) ",'text':'okapi','metadata':{'shellID':'j','state':'completed','exit':4}");
    put_v2("6", "assistant", 5, SPAN(05, 06) ",'error':{'type':'provider.auth','status':401,'message':'no'}");
    put_v2("7", "idle", 6, CREATED(06) ",'outcome':'failed','error':{'type':'provider.auth'}");
    put_v2("8", "shell", 10, SPAN(10, 11) ",'command':'date','status':'exited','exit':1,'output':{'output':'okapi'}");
    put_v2("9", "user", 20, CREATED(20) ",'text':'again'");
    put_v2("10", "idle", 21, CREATED(21) ",'outcome':'interrupted'");
    assert_both("'location':{'directory':'/p'}",
        "user-message 1s: go\n"
        "response 2s-3s in=16 out=5\n"
        "compaction 4s\n"
        "shell exec [] 5B failed exit=4 3s-5s: make\n"
        "error 6s: provider.auth (401): no\n" "turn-end 6s ms=5000\n"
        "shell exec [] 5B failed exit=1 10s-11s: date\n"
        "user-message 20s: again\n" "turn-aborted 21s\n" "turn-end 21s ms=1000\n");
    stop(nullptr);
}
END_TEST

START_TEST(the_calls_of_a_script_lie_under_it)
{
    start(opencode_v2_tables, KEYS);
    put_v2("1", "assistant", 1, SPAN(01, 03) ","
           TOOL_V2("execute", "'status':'completed','input':{'code':'okapi'},'metadata':{'error':true,"
                   "'toolCalls':[{'tool':'a.b','status':'completed'},{'tool':'a.c','status':'error'}]}", 02, 03));
    assert_both("'location':{'directory':'/p'}",
        "a.b other [] 0B 2s-3s {1/c/0 < 1/c @ turn:1}: a.b\n"
        "a.c other [] 0B failed 2s-3s {1/c/1 < 1/c @ turn:1}: a.c\n"
        "execute other [] 0B failed 2s-3s {1/c <  @ turn:1}: execute\n");
    stop(nullptr);
}
END_TEST

START_TEST(version_2_began_where_its_first_move_and_its_originals_say)
{
    start(opencode_v2_tables, ORIGINS);
    put_v2("1", "user", 1, CREATED(01) ",'text':'a'");
    put_v2("2", "location-switched", 2, CREATED(02) "," MOVE("/payroll", "/p"));
    put_v2("3", "user", 3, CREATED(03) ",'text':'b'");
    assert_both("'location':{'directory':'/p'}",
        "user-message 1s (/payroll /payroll): a\n" "user-message 3s (/payroll /p): b\n");

    opencode_put_session(db, "session_v2", "ses_b", nullptr, "/p", T0 + 10);
    opencode_put_session(db, "session_v2", session = "ses_c", nullptr, "/p", T0 + 10);
    store_run(db, "UPDATE session_v2 SET fork_session_id = 'ses_a' WHERE id = 'ses_b';"
                  "UPDATE session_v2 SET fork_session_id = 'ses_b' WHERE id = 'ses_c'");
    put_v2("4", "user", 1, CREATED(01) ",'text':'a'");
    put_v2("5", "user", 11, CREATED(11) ",'text':'c'");
    ck_assert_ptr_nonnull(strstr(items_at(ORIGINS, path), ": b\nuser-message 11s (/p /p /payroll): c\n"));
    store_run(db, "DELETE FROM session_v2 WHERE id = 'ses_a'");
    assert_items(items_at(ORIGINS, path), "user-message 11s (/p /p ?): c\n");
    stop(nullptr);
}
END_TEST

START_TEST(a_subagent_lies_under_its_call_before_that_names_it)
{
    start(opencode_v2_tables, KEYS);
    struct input *input = follow();
    put_v2("1", "user", 1, CREATED(01) ",'text':'go'");
    put_v2("2", "assistant", 1, CREATED(01) ","
           TOOL_V2("subagent", "'status':'running','input':{'description':'Count','prompt':'okapi'}", 01, 01));
    news(input);
    opencode_put_session(db, "session_v2", session = "ses_b", "ses_a", "/p", T0);
    store_run(db, "UPDATE session_v2 SET title = 'Count' WHERE id = 'ses_b'");
    buf_clear(&messages);
    put_v2("3", "user", 2, CREATED(02) ",'text':'okapi'");
    put_v2("4", "assistant", 2, SPAN(02, 03) "," TOOL_V2("read", "'status':'error','input':{'path':'a'}", 02, 03));
    assert_items(news(input), "read read [a] 0B failed 2s-3s {4/c < 2/c @ user-message:1}: read a\n");

    assert_items(items_of(SESSIONS | ORIGINS, textf(
        "{'info':{'id':'ses_b','parentID':'ses_a','location':{'directory':'/p'}},'messages':[%s]}",
        buf_cstr(&messages))),
        "= |opencode|opencode:ses_a|ses_a||/p|\n" "read read [a] 0B failed 2s-3s (/p /p ?): read a\n");
    stop(input);
}
END_TEST

START_TEST(an_upgrade_copies_rows_that_count_once)
{
    start(opencode_v1_tables, 0);
    struct input *input = follow();
    put_v1("1", USER(01), TEXT("old"));
    assert_items(news(input), "user-message 1s: old\n");
    store_run(db, "%s", opencode_v2_tables);
    opencode_put_session(db, "session_v2", session, nullptr, "/p", T0);
    put_v2("1", "user", 1, CREATED(01) ",'text':'old'");
    put_v2("2", "user", 10, CREATED(10) ",'text':'new'");
    assert_items(news(input), "user-message 10s: new\n");
    assert_items(items_at(0, path), "user-message 1s: old\nuser-message 10s: new\n");

    store_run(db, "ALTER TABLE session_message RENAME data TO body");
    assert_items(items_at(0, path), "! 0: the schema is not one that opencode is known to use\n");
    stop(input);
}
END_TEST
/* clang-format on */

/* The view makes the reader's own query reach for a secret, as a slip in that query might. */
START_TEST(no_other_table_can_be_read)
{
    start(opencode_v1_tables, 0);
    put_v1("1", USER(01), "");
    store_run(
        db,
        "DROP TABLE part; CREATE TABLE credential (value); INSERT INTO credential VALUES (%Q);"
        "CREATE VIEW part AS SELECT 'p' id, '1' message_id, value data FROM credential",
        json(TEXT("okapi")));
    assert_items(items_at(0, path), "! 0: the schema is not one that opencode is known to use\n");
    stop(nullptr);
}
END_TEST

START_TEST(a_file_of_credentials_is_not_opened)
{
    ck_assert(input_is_candidate(STR("/data/opencode/export.json")));
    ck_assert(!input_is_candidate(STR("/data/opencode/auth.json")));
}
END_TEST

/* That program became Crush, and the schema is much the same. */
START_TEST(the_store_of_an_earlier_opencode_is_refused)
{
    path = textf("%s/opencode.db", scratch_dir());
    sqlite3_close(store_create(path, crush_tables));
    assert_items(items_at(0, path), "! 0: the schema is not one that opencode is known to use\n");
}
END_TEST

START_TEST(the_environment_names_the_stores)
{
    setenv("HOME", "/h", 1);
    unsetenv("XDG_DATA_HOME");
    setenv("OPENCODE_DB", ":memory:", 1);
    assert_items(stores_of("opencode"), "/h/.local/share/opencode\n");
    setenv("XDG_DATA_HOME", "/x", 1);
    setenv("OPENCODE_DB", "/elsewhere/mine.db", 1);
    assert_items(stores_of("opencode"), "/x/opencode\n/elsewhere\n");
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "opencode", version_1_has_its_calls_responses_and_turns,
        version_1_marks_errors_interrupts_and_compactions,
        in_version_1_a_prompt_is_where_its_answer_is,
        a_fork_of_version_1_leaves_its_copies_out_and_answers_for_them,
        version_1_is_followed_as_its_rows_are_written, version_2_has_its_calls_responses_and_turns,
        the_calls_of_a_script_lie_under_it,
        version_2_began_where_its_first_move_and_its_originals_say,
        a_subagent_lies_under_its_call_before_that_names_it, an_upgrade_copies_rows_that_count_once,
        no_other_table_can_be_read, a_file_of_credentials_is_not_opened,
        the_store_of_an_earlier_opencode_is_refused, the_environment_names_the_stores);
}
