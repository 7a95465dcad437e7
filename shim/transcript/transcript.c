/* Cuts an input into lines, finds its format, and gives each record to that format's reader. */
#include "transcript.h"

#include <stdlib.h>

#include "call.h"
#include "crush.h"
#include "format.h"
#include "path.h"

#include "base/utf8.h"

enum {
    MAX_LINE = 64 << 20,
    /* Shorter lines are always parsed: that costs little, and finds the damaged ones. */
    MIN_SKIMMED_LINE = 100,
    /* An input that shows no format within this many lines is something else. */
    MAX_DAMAGED_AT_START = 20,
    MAX_LINES_AT_START = 1000
};

struct transcript {
    struct source source;
    struct buf partial; /* the start of a line whose end has not come */
    bool is_overlong;   /* that line is past the limit, and the rest of it is dropped */

    struct reader *reader; /* NULL until a record has shown the format */
    /* Until then: */
    bool is_found;
    unsigned n_unknown;
    unsigned n_damaged;
    uint64_t damaged_lines[MAX_DAMAGED_AT_START];

    char name[];
};

struct transcript *transcript_new(const char *path, const struct transcript_output *output)
{
    const char *name = path ? path : "<stdin>";
    size_t name_size = strlen(name) + 1;
    struct transcript *transcript = calloc(1, sizeof *transcript + name_size);
    if (!transcript)
        return NULL;
    transcript->source.output = *output;
    transcript->source.name = memcpy(transcript->name, name, name_size);
    /* A name such as /dev/fd/63 is used again for other streams, so it can give no key. */
    if (path && !str_starts_with(str_from(path), STR("/dev/fd/")) &&
        strcmp(path, "/dev/stdin") != 0)
        path_put_absolute(&transcript->source.path, path);
    if (!transcript->source.path.failed)
        return transcript;
    transcript_free(transcript);
    return NULL;
}

struct transcript *transcript_new_found(const char *path, const struct transcript_output *output)
{
    struct transcript *transcript = transcript_new(path, output);
    if (transcript)
        transcript->is_found = true;
    return transcript;
}

void transcript_free(struct transcript *transcript)
{
    if (!transcript)
        return;
    reader_free(transcript->reader);
    source_free(&transcript->source);
    buf_free(&transcript->partial);
    free(transcript);
}

bool transcript_is_known(const struct transcript *transcript)
{
    return transcript->reader;
}

/* ---- Records --------------------------------------------------------------------------------- */

static void refuse_input(struct transcript *transcript, const char *why)
{
    transcript->source.line = 0;
    transcript->source.stopped = true;
    if (!transcript->is_found)
        source_error(&transcript->source, "%s", why);
}

#define UNKNOWN_FORMAT "neither an item stream nor a Claude Code, Codex or Pi transcript"

static void adopt_format(struct transcript *transcript, const struct format *format)
{
    struct source *source = &transcript->source;
    transcript->reader = reader_new(format, source);
    if (!transcript->reader) {
        source_error(source, "out of memory");
        source->stopped = true;
        return;
    }
    /* Only now is it known that these lines were a loss. */
    for (unsigned i = 0; transcript->is_found && i < transcript->n_damaged; i++)
        source->output.error(source->output.context, source->name, transcript->damaged_lines[i],
                             "malformed JSON");
}

static void find_format(struct transcript *transcript, json_object *record)
{
    const struct format *format = format_of(record);
    if (format)
        adopt_format(transcript, format);
    else if (++transcript->n_unknown == MAX_LINES_AT_START)
        refuse_input(transcript, UNKNOWN_FORMAT);
}

static void read_record(struct transcript *transcript, json_object *record)
{
    if (!transcript->reader)
        find_format(transcript, record);
    if (transcript->reader)
        reader_read(transcript->reader, record);
}

/* ---- Lines ----------------------------------------------------------------------------------- */

/* What to tell someone who gave a kind of file that cannot be read as lines, or NULL. */
static const char *advice_for(struct str start)
{
    if (str_starts_with(start, STR("\x28\xb5\x2f\xfd")))
        return "compressed: pipe it through zstdcat";
    if (str_starts_with(start, STR("\x1f\x8b")))
        return "compressed: pipe it through zcat";
    if (str_starts_with(start, STR("\xff\xfe")) || str_starts_with(start, STR("\xfe\xff")))
        return "UTF-16: pipe it through iconv -f utf-16 -t utf-8";
    if (str_starts_with(start, STR(SQLITE_MAGIC)))
        return "a database cannot be piped: give its path";
    return NULL;
}

static void lose_line(struct transcript *transcript, struct str line, const char *fault,
                      const char *detail)
{
    struct reader *reader = transcript->reader;
    if (transcript->source.line == 1 && advice_for(line)) {
        refuse_input(transcript, advice_for(line));
        return;
    }
    if (reader || !transcript->is_found)
        source_error(&transcript->source, "%s: %s", fault, detail);
    if (reader) {
        if (reader->format->lose)
            reader->format->lose(reader, line);
        return;
    }
    transcript->damaged_lines[transcript->n_damaged++] = transcript->source.line;
    if (transcript->n_damaged == MAX_DAMAGED_AT_START)
        refuse_input(transcript, UNKNOWN_FORMAT);
}

/* Reports a hole, and returns what follows it if that is the start of a record. */
static struct str past_hole(struct transcript *transcript, struct str line)
{
    const char *last = line.len ? memrchr(line.data, '\0', line.len) : NULL;
    if (!last || !str_contains(line, NUL_HOLE) || advice_for(line))
        return line;
    lose_line(transcript, line, "lost data", "a run of NUL bytes");
    line = str_skip(line, (size_t)(last - line.data) + 1);
    return str_starts_with(line, STR("{")) && !transcript->source.stopped ? line : STR("");
}

/* Without what an editor puts around a record. */
static struct str trim_line(struct str line)
{
    if (str_starts_with(line, STR(UTF8_BOM)))
        line = str_skip(line, STR(UTF8_BOM).len);
    return str_trim(line);
}

static void read_text(struct transcript *transcript, struct str line)
{
    struct parser *parser = &transcript->source.parser;
    struct reader *reader = transcript->reader;
    json_object *record = NULL;
    if (reader && line.len >= MIN_SKIMMED_LINE && str_starts_with(line, STR("{\"")) &&
        str_ends_with(line, STR("}"))) {
        if (reader->format->skim && reader->format->skim(reader, line))
            return;
        if (reader->format->parse_part)
            record = reader->format->parse_part(reader, line);
    }
    if (!record)
        record = parser_parse(parser, line);
    if (is_object(record))
        read_record(transcript, record);
    else
        lose_line(transcript, line, "malformed JSON", record ? "not an object" : parser->error);
    json_object_put(record);
}

/* `cat` joins the last record of a file with no final newline to the first of the next. No one JSON
 * text has }{" before a letter: in a string that quote would end it. */
static size_t first_record_len(struct str line)
{
    for (const char *at = line.data, *end = at + line.len;
         (at = memchr(at, '}', (size_t)(end - at))) && end - at > 3; at++) {
        if (at[1] == '{' && at[2] == '"' && ascii_is_letter(at[3]))
            return (size_t)(at + 1 - line.data);
    }
    return line.len;
}

static void read_line(struct transcript *transcript, struct str line)
{
    line = trim_line(past_hole(transcript, line));
    for (size_t len; line.len && !transcript->source.stopped; line = str_skip(line, len)) {
        len = first_record_len(line);
        read_text(transcript, str_head(line, len));
    }
}

static void hold(struct transcript *transcript, struct str bytes)
{
    size_t room = MAX_LINE - transcript->partial.len;
    transcript->is_overlong |= bytes.len > room;
    buf_put(&transcript->partial, str_head(bytes, room));
}

/* `end` is what the line has beyond the bytes that are held. */
static void end_line(struct transcript *transcript, struct str end)
{
    struct buf *partial = &transcript->partial;
    transcript->source.line++;
    if (!partial->len && !partial->failed && end.len <= MAX_LINE) {
        read_line(transcript, end);
        return;
    }
    hold(transcript, end);
    if (transcript->is_overlong)
        lose_line(transcript, buf_str(partial), "line too long", "the limit is 64 MiB");
    else if (partial->failed)
        lose_line(transcript, buf_str(partial), "line too long", "out of memory");
    else
        read_line(transcript, buf_str(partial));
    buf_free(partial);
    transcript->is_overlong = false;
}

bool transcript_feed(struct transcript *transcript, struct str bytes)
{
    while (bytes.len && !transcript->source.stopped) {
        size_t n_bytes = bytes.len;
        struct str line = str_split(&bytes, '\n');
        if (line.len < n_bytes)
            end_line(transcript, line);
        else
            hold(transcript, line);
    }
    return !transcript->source.stopped;
}

void transcript_pause(struct transcript *transcript)
{
    struct str line = trim_line(buf_str(&transcript->partial));
    if (!str_ends_with(line, STR("}")) || transcript->source.stopped)
        return;
    json_object *record = parser_parse(&transcript->source.parser, line);
    if (!record)
        return;
    json_object_put(record);
    end_line(transcript, STR(""));
    /* Its newline may yet come. */
    transcript->source.line--;
}

bool transcript_finish(struct transcript *transcript)
{
    transcript_feed(transcript, STR("\n"));
    if (transcript->reader)
        call_abandon_all(&transcript->reader->session);
    else if (transcript->n_unknown && !transcript->source.stopped)
        refuse_input(transcript, UNKNOWN_FORMAT);
    return !transcript->source.stopped;
}
