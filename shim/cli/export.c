/* The export command: reads each input once, to its end. */
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli.h"
#include "feed.h"
#include "say.h"

enum {
    READ_SIZE = 64 * 1024
};

/* A pipe has no lasting name to key a session by, so it is parsed as standard input is. This puts
 * its own name back into the errors. */
struct stream {
    const char *name;
    const struct transcript_output *output;
};

static bool pass_item(void *context, ht_item *item)
{
    const struct transcript_output *output = ((struct stream *)context)->output;
    return output->item(output->context, item);
}

static void pass_error(void *context, const char *path, uint64_t line, const char *message)
{
    (void)path;
    const struct stream *stream = context;
    stream->output->error(stream->output->context, stream->name, line, message);
}

/* False: the run is to stop. */
static bool pump(struct feed *feed, struct stream *stream, int fd, struct transcript *transcript)
{
    char bytes[READ_SIZE];
    while (feed_wait(feed, fd)) {
        ssize_t n = read(fd, bytes, sizeof bytes);
        if (n < 0 && errno == EAGAIN)
            continue;
        if (n < 0)
            pass_error(stream, NULL, 0, strerror(errno));
        if (n <= 0) {
            transcript_finish(transcript);
            return true;
        }
        if (!transcript_feed(transcript, (struct str){bytes, (size_t)n}))
            return true;
    }
    return false;
}

static bool read_stream(struct feed *feed, struct stream *stream, int fd)
{
    struct transcript_output output = {stream, pass_item, pass_error};
    struct transcript *transcript = transcript_new(NULL, &output);
    if (!transcript) {
        pass_error(stream, NULL, 0, strerror(ENOMEM));
        return true;
    }
    if (isatty(fd))
        complain("reading from the terminal; name a transcript or a folder to read that instead");
    bool go_on = pump(feed, stream, fd, transcript);
    transcript_free(transcript);
    return go_on;
}

static bool read_input(struct feed *feed, const char *path, const struct transcript_output *output)
{
    if (strcmp(path, "-") == 0)
        return read_stream(feed, &(struct stream){"<stdin>", output}, STDIN_FILENO);

    struct stat file;
    if (stat(path, &file) != 0 || S_ISREG(file.st_mode) || S_ISDIR(file.st_mode))
        return transcript_read_path(path, output);

    /* Opening a FIFO would otherwise wait for its writer, deaf to signals. */
    struct stream stream = {path, output};
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0) {
        pass_error(&stream, NULL, 0, strerror(errno));
        return true;
    }
    bool go_on = read_stream(feed, &stream, fd);
    close(fd);
    return go_on;
}

static void read_inputs(struct feed *feed, const struct options *options,
                        const struct transcript_output *output)
{
    if (!options->n_operands)
        read_input(feed, "-", output);
    for (size_t i = 0; i < options->n_operands; i++)
        if (!read_input(feed, options->operands[i], output))
            return;
}

int run_export(const struct options *options)
{
    return feed_run(options, read_inputs);
}
