/* What every input of JSON records shares: lines, damage, limits, files and folders. */
#include <fcntl.h>
#include <sys/stat.h>
#include <zstd.h>

#include "rig.h"

#define SESSION "{'kind':'session','name':'w','session':{'key':'k','harness':'pi','cwd':'/p'}}\n"
#define BARE_MARK(note) "{'kind':'mark','mark':{'type':'m','note':'" note "'}}"
#define MARK(note) BARE_MARK(note) "\n"
#define PRETTY_MARK(note) \
    "{\n  'kind': 'mark',\n  'mark': {\n    'type': 'm',\n    'note': '" note "'\n  }\n}"
#define UNKNOWN "! 0: neither an item stream nor the transcript of a known agent\n"

static struct seen_items items;

static struct input *open_input(struct input_options options)
{
    collect_into(&items, 0);
    return input_new(&items.workspace, &items.output, &options);
}

static struct input *open_pipe(const char *records)
{
    struct input *input = open_input((struct input_options){.name = "-", .is_pipe = true});
    input_feed(input, str_from(json(records)));
    return input;
}

static const char *close_input(struct input *input, const char *records)
{
    input_feed(input, str_from(json(records)));
    input_finish(input);
    input_free(input);
    const char *text = take(&items);
    collect_end(&items);
    return text;
}

static const char *in_pieces(struct str bytes, size_t piece_size)
{
    struct input *input = open_pipe("");
    for (; bytes.len; bytes = str_skip(bytes, piece_size)) {
        input_feed(input, str_head(bytes, piece_size));
        input_pause(input);
    }
    return close_input(input, "");
}

/* Whole, and however it is cut. */
static void assert_reads_as(const char *records, const char *expected)
{
    assert_items(items_of(0, records), expected);
    for (size_t piece_size = 1; piece_size < 12; piece_size++)
        assert_items(in_pieces(str_from(json(records)), piece_size), expected);
}

static void append(const char *path, struct str bytes)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
    MUST(fd >= 0 && write(fd, bytes.data, bytes.len) == (ssize_t)bytes.len && close(fd) == 0);
}

START_TEST(a_file_as_people_save_it_reads_like_a_clean_one)
{
    assert_reads_as("\ufeff" SESSION "\r\n  \n" BARE_MARK("a") "\r\n\ufeff" BARE_MARK("b"),
                    "m: a\nm: b\n");
    assert_reads_as(SESSION BARE_MARK("}{") MARK("joined"), "m: }{\nm: joined\n");
    assert_reads_as("", "");
}
END_TEST

START_TEST(pretty_records_mix_with_lines)
{
    assert_reads_as(SESSION PRETTY_MARK("a") "\n" MARK("b") PRETTY_MARK("c") PRETTY_MARK("d"),
                    "m: a\nm: b\nm: c\nm: d\n");
    assert_reads_as("\ufeff{\r\n\t'kind': 'flush'\r\n}\r\n", "flush\n");
}
END_TEST

START_TEST(a_record_that_is_cut_after_its_brace_costs_only_itself)
{
    assert_reads_as("{\n" SESSION MARK("a"), "! 1: malformed JSON: unexpected end of data\nm: a\n");
    assert_reads_as(SESSION PRETTY_MARK("a") "\n{\n  'kind': 'mark',\n" PRETTY_MARK("b") "\nx",
                    "m: a\n! 9: malformed JSON: unexpected end of data\nm: b\n"
                    "! 18: malformed JSON: not an object\n");
}
END_TEST

START_TEST(a_bad_line_costs_only_itself)
{
    assert_reads_as("oops\n" SESSION "{'kind':'mark'\n[]\n{} x\n{'a' 1}\n" MARK("ok"),
                    "! 1: malformed JSON: not an object\n"
                    "! 3: malformed JSON: unexpected end of data\n"
                    "! 4: malformed JSON: not an object\n"
                    "! 5: malformed JSON: not an object\n"
                    "! 6: malformed JSON: unexpected character\n"
                    "m: ok\n");
}
END_TEST

START_TEST(the_record_after_a_hole_is_read)
{
    static const char hole[512];
    struct input *input = open_pipe(SESSION "{'kind':'ma");
    input_feed(input, (struct str){hole, sizeof hole});
    assert_items(close_input(input, SESSION MARK("ok")),
                 "! 2: lost data: a run of NUL bytes\nm: ok\n");
}
END_TEST

static const char *around_a_run(const char *start, const char *unit, size_t n_mebibytes,
                                const char *end)
{
    struct buf run = {0};
    while (run.len < 1 << 20)
        buf_put(&run, str_from(unit));
    struct input *input = open_pipe(textf(SESSION "%s", start));
    for (size_t i = 0; i < n_mebibytes; i++)
        input_feed(input, buf_str(&run));
    buf_free(&run);
    return close_input(input, textf("%s\n" MARK("ok"), end));
}

START_TEST(a_record_past_a_limit_costs_only_itself)
{
    const char *too_long = "! 2: line too long: the limit is 64 MiB\nm: ok\n";
    const char *filler = textf("%1023s", "");
    assert_items(around_a_run("{'a':'", filler, 64, "'}"), too_long);
    assert_items(around_a_run("{\n", textf("%s\n", filler), 64, "}"), too_long);
    assert_items(around_a_run("{'a':", "[", 1, "}"),
                 "! 2: malformed JSON: nested more than 128 deep\nm: ok\n");
    assert_items(around_a_run("{'a':[", "1,", 8, "1]}"),
                 "! 2: malformed JSON: more than 4,000,000 values\nm: ok\n");
    assert_items(around_a_run("", "{},", 6, ""), "! 2: malformed JSON: not an object\nm: ok\n");
}
END_TEST

START_TEST(other_inputs_are_named_for_what_they_are)
{
    assert_items(items_of(0, "{'a':1}\n"), UNKNOWN);
    assert_items(items_of(0, "\x1f\x8b..\n..\n"), "! 0: compressed: pipe it through zcat\n");
    assert_items(items_of(0, "\xff\xfe{\n"),
                 "! 0: UTF-16: pipe it through iconv -f utf-16 -t utf-8\n");
    assert_items(items_at(0, "/no/such/file"), "! 0: No such file or directory\n");
    assert_items(items_at(0, scratch_dir()), "! 0: no transcript in this folder\n");

    struct input *input = open_pipe("");
    int n_lines = 1;
    while (input_feed(input, STR("prose\n")))
        ck_assert_int_lt(++n_lines, 100);
    ck_assert(str_ends_with(str_from(close_input(input, "")), STR(UNKNOWN)));
}
END_TEST

static void put_compressed(struct buf *out, const char *records)
{
    struct str plain = str_from(json(records));
    size_t room = ZSTD_compressBound(plain.len);
    MUST(buf_reserve(out, room));
    out->len += ZSTD_compress(out->data + out->len, room, plain.data, plain.len, 1);
}

START_TEST(zstandard_is_read_frame_after_frame)
{
    struct buf frames = {0};
    put_compressed(&frames, textf(SESSION "%200000s" MARK("a") "{'kind':", ""));
    size_t n_first = frames.len;
    put_compressed(&frames, "'flush'}");
    assert_items(in_pieces(buf_str(&frames), 5), "m: a\nflush\n");
    const char *dir = scratch_dir();
    append(textf("%s/a.jsonl.zst", dir), buf_str(&frames));
    assert_items(items_at(0, dir), "m: a\nflush\n");

    const char *torn = "! 3: malformed JSON: unexpected end of data\n";
    assert_items(in_pieces(str_head(buf_str(&frames), n_first + 6), SIZE_MAX),
                 textf("m: a\n! 0: cannot decompress: the file is cut short\n%s", torn));
    frames.data[n_first] ^= 1;
    assert_items(in_pieces(buf_str(&frames), SIZE_MAX),
                 "m: a\n! 0: cannot decompress: Unknown frame descriptor\n");
    buf_free(&frames);
}
END_TEST

START_TEST(a_followed_file_gives_each_record_once_it_is_whole)
{
    const char *path = write_records(scratch_dir(), "a.jsonl", SESSION);
    struct input *input = open_input((struct input_options){.name = path, .is_followed = true});
    const char *const steps[][2] = {{"{'kind':'mark','mark':{'type':'m'}", ""},
                                    {"}", "m\n"},
                                    {"\n" MARK("a") "{\n  'kind': 'flush'\n", "m: a\n"},
                                    {"}", "flush\n"}};
    for (size_t i = 0; i < ARRAY_LEN(steps); i++) {
        append(path, str_from(json(steps[i][0])));
        ck_assert_int_eq(read_on(input), READ_IDLE);
        assert_items(take(&items), steps[i][1]);
    }
    assert_items(close_input(input, ""), "");
}
END_TEST

START_TEST(a_rewritten_file_is_noticed)
{
    const char *const rewrites[] = {SESSION, SESSION MARK("b"), SESSION MARK("b") MARK("c")};
    for (size_t i = 0; i < ARRAY_LEN(rewrites); i++) {
        const char *dir = scratch_dir(), *path = write_records(dir, "a.jsonl", SESSION MARK("a"));
        struct input *input = open_input((struct input_options){.name = path, .is_followed = true});
        ck_assert_int_eq(read_on(input), READ_IDLE);
        write_records(dir, "a.jsonl", rewrites[i]);
        ck_assert_int_eq(read_on(input), READ_CHANGED);
        MUST(unlink(path) == 0);
        ck_assert_int_eq(read_on(input), READ_GONE);
        assert_items(close_input(input, ""), "m: a\n");
    }
}
END_TEST

START_TEST(a_folder_gives_its_transcripts_in_order)
{
    const char *dir = scratch_dir();
    write_records(dir, "a/z.jsonl", SESSION MARK("below"));
    write_records(dir, "b.jsonl", "torn\n" SESSION MARK("b"));
    write_records(dir, "c.txt", SESSION MARK("c"));
    write_records(dir, "history.jsonl", "{'display':'x'}\nnot json\n");
    write_records(dir, "settings.json", SESSION MARK("no document"));
    MUST(symlink(dir, textf("%s/a/loop", dir)) == 0);
    MUST(mkfifo(textf("%s/pipe.jsonl", dir), 0600) == 0);
    assert_items(items_at(0, dir), "! 1: malformed JSON\nm: b\nm: below\n");
}
END_TEST

static bool count_and_stop(void *count, struct item *)
{
    ++*(int *)count;
    return false;
}

START_TEST(the_output_can_stop_the_reading)
{
    const char *dir = scratch_dir();
    write_records(dir, "a.jsonl", SESSION MARK("a") MARK("b") "torn");
    write_records(dir, "b.jsonl", SESSION MARK("c"));
    int count = 0;
    struct output output = {.context = &count, .item = count_and_stop};
    ck_assert(!input_read_all(&items.workspace, &output, dir));
    ck_assert_int_eq(count, 1);
    collect_end(&items);
}
END_TEST

int main(void)
{
    return RUN_TESTS(
        "lines", a_file_as_people_save_it_reads_like_a_clean_one, pretty_records_mix_with_lines,
        a_record_that_is_cut_after_its_brace_costs_only_itself, a_bad_line_costs_only_itself,
        the_record_after_a_hole_is_read, a_record_past_a_limit_costs_only_itself,
        other_inputs_are_named_for_what_they_are, zstandard_is_read_frame_after_frame,
        a_followed_file_gives_each_record_once_it_is_whole, a_rewritten_file_is_noticed,
        a_folder_gives_its_transcripts_in_order, the_output_can_stop_the_reading);
}
