/* Reads one file or pipe, whose format is known by its content. `export` reads an input to its end
 * and `watch` comes back to it, so both give the same items. */
#pragma once

#include "source.h"

struct input_options {
    const char *name; /* the path, or for a pipe what to call it */
    bool is_pipe;
    bool is_found;    /* nobody named it, so it is no error if it is no transcript */
    bool is_followed; /* it will be read again when it changes */
    int64_t from;     /* no item that is complete by this position is needed */
};

/* NULL: out of memory, which has been reported. */
struct input *input_new(struct workspace *workspace, const struct output *output,
                        const struct input_options *options);
void input_free(struct input *input);

/* Reads a bounded piece of a file. It holds a descriptor only after READ_MORE. */
enum read_status input_read(struct input *input);
/* Gives a pipe its next bytes, cut anywhere. False: it is no transcript, or the output stopped. */
bool input_feed(struct input *input, struct str bytes);
/* A pipe has no more for now. */
void input_pause(struct input *input);
/* Nothing more will be written: emits all that is held. */
void input_finish(struct input *input);

/* Whether anything so far has shown its format. */
bool input_is_known(const struct input *input);
/* Whether input_finish would emit anything. */
bool input_is_holding(const struct input *input);
/* After READ_IDLE: a `from` with which a new input would miss nothing that this one has not
 * emitted. */
int64_t input_resume_at(const struct input *input);

/* Whether a file of this name may be a transcript. */
bool input_is_candidate(struct str path);

/* A place in a file, with a way to tell whether what lies before it has been rewritten. */
struct bookmark {
    int64_t position;
    uint64_t fingerprint; /* zero in a database, whose rows change in place */
};

/* The present end of a file. False if it cannot be read. */
bool input_bookmark(const char *path, struct bookmark *bookmark);
bool input_bookmark_holds(const char *path, struct bookmark bookmark);

/* Reads the whole of a file, or of each transcript under a folder. False: the output stopped. */
bool input_read_all(struct workspace *workspace, const struct output *output, const char *path);
