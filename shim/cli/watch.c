/* The watch command: follows the agents' stores until it is told to stop. */
#include <errno.h>
#include <unistd.h>

#include "cli.h"
#include "feed.h"
#include "say.h"
#include "shim/follow/follow.h"

static void announce_store(void *context, const char *agent, const char *path)
{
    (void)context;
    struct field fields[] = {{"store", str_from(path)}, {"agent", str_from(agent)}};
    const char *message = access(path, F_OK) == 0 ? "watching" : "watching for a store to appear";
    say_fields(HT_LOG_INFO, message, fields, agent ? 2 : 1);
}

static bool can_claim_a_session(const struct roster *roster)
{
    for (const struct harness *harness = roster->first; harness; harness = harness->next)
        if (harness->contributes && harness->agent.len && harness->workdir.len)
            return true;
    return false;
}

static void announce(const struct host *host, const struct options *options)
{
    if (host_exports(host) && !options->harness && !can_claim_a_session(&host->roster))
        SAY(HT_LOG_WARN, "every session will be withheld",
            {"reason", STR("no contributing harness has both an agent and a workdir")},
            {"fix", STR("set harness and workdir on one, or pass --harness NAME")});
    if (!options->n_operands)
        follow_list_stores(announce_store, NULL);
    for (size_t i = 0; i < options->n_operands; i++)
        announce_store(NULL, NULL, options->operands[i]);
}

static void follow_stores(struct feed *feed, const struct options *options,
                          const struct transcript_output *output)
{
    struct follow_options what = {options->operands, options->n_operands, options->since};
    struct follow *follow = follow_new(&what, output);
    if (!follow) {
        output->error(output->context, "cannot watch", 0, strerror(errno));
        return;
    }
    /* Only now, so that all that is written after these lines is exported. */
    announce(feed_host(feed), options);
    while (feed_wait(feed, follow_fd(follow)))
        follow_step(follow);
    follow_free(follow);
}

int run_watch(const struct options *options)
{
    return feed_run(options, follow_stores);
}
