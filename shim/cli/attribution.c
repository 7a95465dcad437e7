#include "attribution.h"

#include <stdlib.h>

#include "base/clock.h"
#include "folder.h"
#include "project.h"
#include "say.h"
#include "shim/transcript/path.h"
#include "text.h"

enum {
    CACHE_BYTES = 4 << 20,
    MAX_TWINS_NAMED = 10
};

/* A service outlives links, so the workdirs are looked up again when they are this old. */
#define WORKDIRS_LAST SECOND

/* Either a name or a reason. */
struct decision {
    struct str name;
    const char *reason;
};

struct session {
    struct table_entry entry;
    unsigned generation;
    struct decision decision; /* it points into the roster of that generation, or into `key` */
    char key[];
};

static struct decision withhold(const char *reason)
{
    return (struct decision){.reason = reason};
}

static void warn_of_unplaced_opt_out(struct attribution *attribution, struct str agent,
                                     struct str name)
{
    const struct harness *harness =
        roster_find(&attribution->host->roster, BY_UNPLACED_AGENT, agent);
    if (!harness || attribution->warned || str_equal(harness->name, name))
        return;
    attribution->warned = true;
    SAY(HT_LOG_WARN, "a harness opts out, but has no workdir by which to know its sessions",
        {"harness", harness->name}, {"file", harness->file}, {"fix", STR("set workdir on it")});
}

/* For a session that no harness claims. `culprit` gets the harness or file that withholds it. */
static struct decision decide_unclaimed(struct attribution *attribution, struct str agent,
                                        struct str cwd, struct buf *culprit)
{
    static const char project_opts_out[] = "it lies under a project file that opts out";
    const struct host *host = attribution->host;

    const struct harness *closed = roster_find_above(&host->roster, BY_CLOSED_WORKDIR, cwd);
    if (closed) {
        buf_put(culprit, closed->name);
        return withhold("it lies in the workdir of a harness that does not contribute");
    }
    closed = roster_find_above(&host->roster, BY_CLOSED_PROJECT, cwd);
    if (closed) {
        buf_put(culprit, closed->file);
        return withhold(project_opts_out);
    }
    if (!attribution->fallback && !attribution->falls_back_to_agent)
        return withhold("no harness has this agent and workdir; add one, or pass --harness NAME");

    switch (project_check_above(host, cwd, culprit)) {
    case PROJECT_OPTS_OUT:
        return withhold(project_opts_out);
    case PROJECT_UNREADABLE:
        return withhold("it lies under a project file that may opt out but does not load; "
                        "doctor --project FILE says why");
    case PROJECT_OPEN:
        break;
    }
    struct str name = attribution->fallback ? str_from(attribution->fallback) : agent;
    warn_of_unplaced_opt_out(attribution, agent, name);
    return (struct decision){.name = name.len ? name : STR("unknown")};
}

static struct decision decide(struct attribution *attribution, struct str agent, bool is_placed,
                              const struct buf *cwd, struct buf *culprit)
{
    struct roster *roster = &attribution->host->roster;
    if (clock_now() - attribution->resolved_at > WORKDIRS_LAST) {
        roster_resolve(roster);
        attribution->resolved_at = clock_now();
    }
    const struct harness *owner = roster_claimant(roster, agent, buf_str(cwd));
    if (roster->failed || cwd->failed) {
        attribution->failed = true;
        return withhold("out of memory");
    }
    if (!is_placed && roster->placed_opt_out) {
        buf_put(culprit, roster->placed_opt_out->name);
        return withhold("its folder is unknown, and may be one that opts out");
    }
    if (!owner)
        return decide_unclaimed(attribution, agent, buf_str(cwd), culprit);
    if (!owner->next_twin)
        return (struct decision){.name = owner->name};

    for (size_t i = 0; owner && i < MAX_TWINS_NAMED; i++, owner = owner->next_twin)
        buf_printf(culprit, "%s%.*s", i ? "," : "", STR_ARG(owner->name));
    return withhold("several harnesses have this agent and workdir, so it is ambiguous");
}

static void decide_session(struct attribution *attribution, struct session *session,
                           const ht_item *item)
{
    struct buf cwd = {0};
    struct buf culprit = {0};
    folder_resolve(&cwd, str_of(item->session_cwd));
    struct str agent = {session->key, item->adapter.len};
    /* A Windows path is known to be no folder of this machine. */
    bool is_placed = cwd.len || path_is_windows(str_of(item->session_cwd));
    struct decision decision = decide(attribution, agent, is_placed, &cwd, &culprit);

    if (decision.reason && decision.reason != session->decision.reason) {
        struct field fields[] = {
            {"session", str_of(item->session_id.len ? item->session_id : item->session_key)},
            {"agent", agent},
            {"cwd", str_of(item->session_cwd)},
            {"reason", str_from(decision.reason)},
            {"by", buf_str(&culprit)},
        };
        say_fields(HT_LOG_INFO, "session withheld", fields, ARRAY_LEN(fields) - !culprit.len);
    }
    session->decision = decision;
    session->generation = attribution->host->generation;
    buf_free(&culprit);
    buf_free(&cwd);
}

static void forget(struct attribution *attribution, struct session *session)
{
    attribution->n_bytes -= sizeof *session + session->entry.key.len;
    table_remove(&attribution->sessions, &session->entry);
    free(session);
}

static struct session *remember(struct attribution *attribution, struct str key)
{
    size_t size = sizeof(struct session) + key.len;
    while (attribution->sessions.oldest && attribution->n_bytes + size > CACHE_BYTES)
        forget(attribution, (struct session *)attribution->sessions.oldest);

    struct session *session = malloc(size);
    if (!session)
        return NULL;
    *session = (struct session){.entry.key = {session->key, key.len}};
    memcpy(session->key, key.data, key.len);
    if (!table_add(&attribution->sessions, &session->entry)) {
        free(session);
        return NULL;
    }
    attribution->n_bytes += size;
    return session;
}

/* All that a decision rests on is in the key, the agent first: a session's cwd can change. */
static struct session *find_session(struct attribution *attribution, const ht_item *item)
{
    struct buf *key = &attribution->key;
    uint64_t lengths[] = {item->adapter.len, item->session_cwd.len};
    buf_clear(key);
    for (size_t i = 0; i < item->adapter.len; i++)
        buf_put_char(key, ascii_lower(item->adapter.data[i])); /* as the configuration has it */
    buf_put(key, str_of(item->session_cwd));
    buf_put(key, str_of(item->session_key));
    buf_put(key, (struct str){(const char *)lengths, sizeof lengths});
    if (key->failed)
        return NULL;

    struct table *sessions = &attribution->sessions;
    if (sessions->newest && str_equal(sessions->newest->key, buf_str(key)))
        return (struct session *)sessions->newest;
    struct session *session = table_find(sessions, buf_str(key));
    if (!session)
        return remember(attribution, buf_str(key));
    table_touch(sessions, &session->entry);
    return session;
}

bool attribute_item(struct attribution *attribution, ht_item *item)
{
    struct session *session = find_session(attribution, item);
    if (!session) {
        attribution->failed = true;
        return complain("out of memory");
    }
    if (session->generation != attribution->host->generation)
        decide_session(attribution, session, item);
    item->harness = ht_str_of(session->decision.name);
    return !session->decision.reason;
}

void attribution_deinit(struct attribution *attribution)
{
    TABLE_FOR_EACH (session, session, &attribution->sessions)
        forget(attribution, session);
    table_free(&attribution->sessions);
    buf_free(&attribution->key);
}
