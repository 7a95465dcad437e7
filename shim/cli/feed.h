/* One run of `export` or `watch`: takes items from a reader, attributes them, offers them to the
 * plugin, and closes with the stats. */
#pragma once

#include "host.h"
#include "shim/transcript/transcript.h"

struct feed;

/* Reads the inputs into `output`, until they end or it is told to stop. */
typedef void feed_reader(struct feed *feed, const struct options *options,
                         const struct transcript_output *output);

/* Returns the exit status. */
int feed_run(const struct options *options, feed_reader *read);

/* Waits until `fd` is readable. False: stop reading. */
bool feed_wait(struct feed *feed, int fd);

const struct host *feed_host(const struct feed *feed);
