#include "transcript.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "format.h"

#include "base/utf8.h"

enum {
    MAX_LINE_MIB = 64,
    MAX_LINE = MAX_LINE_MIB << 20,
    MAX_DAMAGED_BEFORE_FORMAT = 20
};

static const struct format *const formats[] = {&format_item_stream};

struct transcript {
    struct source source;
    struct session session;
    const struct format *format; /* NULL until a record has shown it */
    unsigned n_damaged;          /* while there is no format */
    bool has_records;
    struct buf partial; /* the start of a line whose end has not come */
    bool is_overlong;   /* that line is past the limit, and the rest of it is dropped */
    char path[];
};

struct transcript *transcript_new(const char *path, const struct transcript_output *output)
{
    size_t path_size = str_from(path).len + 1;
    struct transcript *transcript = calloc(1, sizeof *transcript + path_size);
    if (!transcript)
        return NULL;
    if (path)
        memcpy(transcript->path, path, path_size);
    transcript->source.output = *output;
    transcript->source.name = path ? transcript->path : "<stdin>";
    transcript->session.source = &transcript->source;
    return transcript;
}

void transcript_free(struct transcript *transcript)
{
    if (!transcript)
        return;
    session_clear(&transcript->session);
    source_free(&transcript->source);
    buf_free(&transcript->partial);
    free(transcript);
}

static void refuse_input(struct transcript *transcript)
{
    transcript->source.line = 0;
    transcript->source.stopped = true;
    source_error(&transcript->source,
                 "neither an item stream nor a Claude Code, Codex or Pi transcript");
}

static void lose_line(struct transcript *transcript, struct str line)
{
    const struct format *format = transcript->format;
    if (format && format->lose)
        format->lose(&transcript->session, line);
    if (!format && ++transcript->n_damaged == MAX_DAMAGED_BEFORE_FORMAT)
        refuse_input(transcript);
}

static void read_record(struct transcript *transcript, json_object *record)
{
    transcript->has_records = true;
    for (size_t i = 0; i < ARRAY_LEN(formats) && !transcript->format; i++)
        if (formats[i]->recognises(record))
            transcript->format = formats[i];
    if (transcript->format)
        transcript->format->read(&transcript->session, record);
}

static void read_line(struct transcript *transcript, struct str line)
{
    struct source *source = &transcript->source;
    if (str_starts_with(line, STR(UTF8_BOM)))
        line = str_skip(line, STR(UTF8_BOM).len);
    line = str_trim(line);
    if (!line.len)
        return;
    json_object *record = parser_parse(&source->parser, line);
    if (is_object(record)) {
        read_record(transcript, record);
    } else {
        source_error(source, "malformed JSON: %s", record ? "not an object" : source->parser.error);
        lose_line(transcript, line);
    }
    json_object_put(record);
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
        source_error(&transcript->source, "the line is longer than %d MiB", MAX_LINE_MIB);
    else if (partial->failed)
        source_error(&transcript->source, "out of memory");
    if (transcript->is_overlong || partial->failed)
        lose_line(transcript, buf_str(partial));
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

bool transcript_finish(struct transcript *transcript)
{
    transcript_feed(transcript, STR("\n"));
    if (!transcript->source.stopped && !transcript->format && transcript->has_records)
        refuse_input(transcript);
    return !transcript->source.stopped;
}

bool transcript_read_path(const char *path, const struct transcript_output *output)
{
    struct transcript *transcript = transcript_new(path, output);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t n = -1;
    char chunk[64 * 1024];
    while (transcript && fd >= 0 && (n = read(fd, chunk, sizeof chunk)) > 0 &&
           transcript_feed(transcript, (struct str){chunk, (size_t)n}))
        ;
    if (n < 0)
        output->error(output->context, path, 0, strerror(errno));
    bool go_on = n < 0 || transcript_finish(transcript) || !transcript->format;
    if (fd >= 0)
        close(fd);
    transcript_free(transcript);
    return go_on;
}
