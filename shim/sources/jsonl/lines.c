#include "lines.h"

#include <stdlib.h>

#include "shim/sources/database.h"

#include "base/utf8.h"

#define UNKNOWN_FORMAT "neither an item stream nor the transcript of a known agent"

enum {
    /* An input that shows no format within this many records is something else. */
    MAX_UNKNOWN_AT_START = 1000
};

void lines_free(struct lines *lines)
{
    if (lines->format)
        lines->format->close(lines->state);
    free(lines->state);
    buf_free(&lines->partial);
}

/* ---- Records --------------------------------------------------------------------------------- */

static void refuse_input(struct lines *lines, const char *why)
{
    lines->reader->line = 0;
    lines->reader->is_stopped = true;
    if (!lines->is_found)
        reader_error(lines->reader, "%s", why);
}

static const struct record_format *format_of(const struct lines *lines, struct json record)
{
    for (const struct source *const *source = sources; *source; source++) {
        for (size_t i = 0; i < ARRAY_LEN((*source)->records); i++) {
            const struct record_format *format = (*source)->records[i];
            if (format && (format->is_document || !lines->must_be_document) &&
                format->recognises(record))
                return format;
        }
    }
    return NULL;
}

static void adopt_format(struct lines *lines, const struct record_format *format)
{
    struct reader *reader = lines->reader;
    if (!(lines->state = calloc(1, format->state_size))) {
        reader_error(reader, "out of memory");
        reader->is_stopped = true;
        return;
    }
    lines->format = format;
    format->open(lines->state, reader);
    /* Only now is it known that these lines were a loss. */
    for (unsigned i = 0; lines->is_found && i < lines->n_damaged; i++)
        reader->output->error(reader->output->context, reader->name, lines->damaged_lines[i],
                              "malformed JSON");
    if (lines->n_damaged && format->lose)
        format->lose(lines->state, STR(""));
}

static void read_record(struct lines *lines, struct json record)
{
    const struct record_format *format = lines->format ? NULL : format_of(lines, record);
    if (format)
        adopt_format(lines, format);
    if (lines->format)
        lines->format->read(lines->state, record);
    else if (++lines->n_unknown == MAX_UNKNOWN_AT_START)
        refuse_input(lines, UNKNOWN_FORMAT);
}

/* What to tell someone who gave a kind of file that cannot be read as lines, or NULL. */
static const char *advice_for(struct str start)
{
    if (str_starts_with(start, STR("\x1f\x8b")))
        return "compressed: pipe it through zcat";
    if (str_starts_with(start, STR("\xff\xfe")) || str_starts_with(start, STR("\xfe\xff")))
        return "UTF-16: pipe it through iconv -f utf-16 -t utf-8";
    if (str_starts_with(start, STR(DATABASE_MAGIC)))
        return "a database cannot be piped: give its path";
    return NULL;
}

static void lose_text(struct lines *lines, struct str text, const char *fault, const char *detail)
{
    struct reader *reader = lines->reader;
    if (reader->line == 1 && advice_for(text)) {
        refuse_input(lines, advice_for(text));
        return;
    }
    if (lines->format || !lines->is_found)
        reader_error(reader, "%s: %s", fault, detail);
    if (lines->format) {
        if (lines->format->lose)
            lines->format->lose(lines->state, text);
        return;
    }
    lines->damaged_lines[lines->n_damaged++] = (uint32_t)reader->line;
    if (lines->n_damaged == MAX_DAMAGED_AT_START)
        refuse_input(lines, UNKNOWN_FORMAT);
}

/* Without what an editor puts around a record. */
static struct str trim(struct str text)
{
    return str_trim(utf8_skip_bom(text));
}

/* Reports a text that does not parse. Returns the record that follows a hole in it, if any. */
static struct str lose_unparsed(struct lines *lines, struct str text, const char *why)
{
    if (!str_contains(text, NUL_HOLE) || advice_for(text)) {
        lose_text(lines, text, "malformed JSON", why);
        return STR("");
    }
    lose_text(lines, text, "lost data", "a run of NUL bytes");
    const char *last = memrchr(text.data, '\0', text.len);
    text = str_skip(text, (size_t)(last - text.data) + 1);
    return str_starts_with(text, STR("{")) ? text : STR("");
}

/* A line holds two records where `cat` has joined a file that had no final newline to the next. */
static void read_text(struct lines *lines, struct str text)
{
    struct reader *reader = lines->reader;
    struct json_parser *parser = &reader->workspace->record;
    while ((text = trim(text)).len && !reader->is_stopped && !reader->waits) {
        struct str rest = text;
        struct json record = json_parse_first(parser, &rest);
        if (json_is_object(record))
            read_record(lines, record);
        else
            rest = lose_unparsed(lines, text, parser->error ? parser->error : "not an object");
        text = rest;
    }
}

/* ---- Lines ----------------------------------------------------------------------------------- */

static void hold(struct lines *lines, struct str bytes)
{
    size_t room = JSON_MAX_BYTES - lines->partial.len;
    lines->is_overlong |= bytes.len > room;
    buf_put(&lines->partial, str_head(bytes, room));
}

static void start_record(struct lines *lines)
{
    buf_free(&lines->partial);
    lines->is_overlong = lines->is_pretty = false;
    lines->record_start = lines->offset;
    lines->record_line = lines->n_lines;
}

/* `end` is what the record has beyond the bytes that are held. */
static void end_record(struct lines *lines, struct str end)
{
    struct buf *partial = &lines->partial;
    lines->reader->line = lines->record_line + 1;
    lines->reader->position = lines->has_no_offsets ? 0 : lines->offset;
    if (partial->len || partial->failed)
        hold(lines, end);
    struct str text = partial->len ? buf_str(partial) : end;
    if (lines->is_overlong || partial->failed)
        lose_text(lines, text, "line too long",
                  lines->is_overlong ? "the limit is 64 MiB" : "out of memory");
    else
        read_text(lines, text);
    if (!lines->reader->waits)
        start_record(lines);
}

static void end_line(struct lines *lines, struct str end)
{
    lines->n_lines++;
    if (!lines->is_pretty && lines->partial.len + end.len <= strlen(UTF8_BOM "{ \r")) {
        hold(lines, end);
        end = STR("");
        lines->is_pretty = str_equal(trim(buf_str(&lines->partial)), STR("{"));
    }
    if (lines->is_pretty) {
        hold(lines, end);
        hold(lines, STR("\n"));
        lines->pretty_line_start = lines->offset;
    } else {
        end_record(lines, end);
    }
}

/* Only its own closing brace is not indented. An opening one shows that it was cut short. */
static bool ends_pretty_record(const struct lines *lines, char next)
{
    return lines->is_pretty && lines->offset == lines->pretty_line_start &&
           (next == '}' || next == '{');
}

void lines_feed(struct lines *lines, struct str bytes)
{
    while (bytes.len && !lines->reader->is_stopped && !lines->reader->waits) {
        if (ends_pretty_record(lines, bytes.data[0])) {
            struct str brace = str_head(bytes, bytes.data[0] == '}');
            bytes = str_skip(bytes, brace.len);
            lines->offset += (int64_t)brace.len;
            end_record(lines, brace);
            continue;
        }
        size_t n_bytes = bytes.len;
        struct str line = str_split(&bytes, '\n');
        lines->offset += (int64_t)(n_bytes - bytes.len);
        if (line.len < n_bytes)
            end_line(lines, line);
        else
            hold(lines, line);
    }
}

int64_t lines_rewind(struct lines *lines)
{
    lines->reader->waits = false;
    lines->offset = lines->record_start;
    lines->n_lines = lines->record_line;
    start_record(lines);
    return lines->offset;
}

static bool holds_whole_record(struct lines *lines)
{
    struct str held = trim(buf_str(&lines->partial));
    return !lines->is_pretty && str_ends_with(held, STR("}")) &&
           json_exists(json_parse(&lines->reader->workspace->record, held));
}

void lines_pause(struct lines *lines)
{
    const struct reader *reader = lines->reader;
    if (!reader->is_stopped && !reader->waits && holds_whole_record(lines))
        end_record(lines, STR(""));
    if (lines->format && lines->format->pause && !reader->waits)
        lines->format->pause(lines->state);
}

void lines_finish(struct lines *lines)
{
    if (!lines->reader->is_stopped)
        end_record(lines, STR(""));
    if (lines->format && lines->format->finish)
        lines->format->finish(lines->state);
    else if (!lines->format && lines->n_unknown && !lines->reader->is_stopped)
        refuse_input(lines, UNKNOWN_FORMAT);
}
