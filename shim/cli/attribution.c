#include "attribution.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "folder.h"
#include "say.h"
#include "shim/transcript/path.h"
#include "text.h"

enum {
    CACHE_BYTES = 4 << 20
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

static bool is_same_file(const struct stat *file, const char *path)
{
    struct stat other;
    return stat(path, &other) == 0 && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

/* A project's opt-out holds whether or not --project names the file. */
static enum project_verdict check_projects_above(const struct host *host, struct str cwd,
                                                 struct buf *path)
{
    /* The root comes last, as the empty folder. */
    struct str folder = cwd;
    for (bool more = cwd.len; more; more = folder.len, folder = path_parent(folder)) {
        if (folder.len >= PATH_MAX)
            continue;
        buf_clear(path);
        buf_printf(path, "%.*s/harness.toml", STR_ARG(folder));
        if (!buf_cstr(path))
            return PROJECT_UNREADABLE;
        struct stat file;
        if (stat(path->data, &file) != 0 || !S_ISREG(file.st_mode) ||
            is_same_file(&file, host->config_path.data))
            continue;
        enum project_verdict verdict = host_check_project(host, buf_str(path));
        if (verdict != PROJECT_OPEN)
            return verdict;
    }
    return PROJECT_OPEN;
}

/* For a session that no harness claims. `culprit` gets the harness or file that withholds it. */
static struct decision decide_unclaimed(const struct attribution *attribution, struct str agent,
                                        struct str cwd, struct buf *culprit)
{
    static const char project_opts_out[] = "it lies under a project file that opts out";
    const struct host *host = attribution->host;

    for (const struct harness *harness = host->roster.first; harness; harness = harness->next) {
        if (!harness->contributes && folder_is_within(cwd, buf_str(&harness->real_workdir))) {
            buf_put(culprit, harness->name);
            return withhold("it lies in the workdir of a harness that does not contribute");
        }
        if (folder_is_within(cwd, buf_str(&harness->closed_project))) {
            buf_put(culprit, harness->file);
            return withhold(project_opts_out);
        }
    }
    if (!attribution->fallback && !attribution->falls_back_to_agent)
        return withhold("no harness has this agent and workdir; add one, or pass --harness NAME");

    switch (check_projects_above(host, cwd, culprit)) {
    case PROJECT_OPTS_OUT:
        return withhold(project_opts_out);
    case PROJECT_UNREADABLE:
        return withhold("it lies under a project file that may opt out but does not load; "
                        "doctor --project FILE says why");
    case PROJECT_OPEN:
        break;
    }
    struct str name = attribution->fallback ? str_from(attribution->fallback) : agent;
    return (struct decision){.name = name.len ? name : STR("unknown")};
}

static struct decision decide(struct attribution *attribution, struct str agent,
                              const struct buf *cwd, struct buf *culprit)
{
    struct roster *roster = &attribution->host->roster;
    if (clock_now() - attribution->resolved_at > WORKDIRS_LAST) {
        roster_resolve(roster);
        attribution->resolved_at = clock_now();
    }
    if (roster->failed || cwd->failed) {
        attribution->failed = true;
        return withhold("out of memory");
    }

    const struct harness *owner = harness_claiming(roster->first, agent, buf_str(cwd));
    if (!owner)
        return decide_unclaimed(attribution, agent, buf_str(cwd), culprit);
    const struct harness *rival = harness_claiming(owner->next, agent, buf_str(cwd));
    if (!rival)
        return (struct decision){.name = owner->name};

    buf_put(culprit, owner->name);
    for (; rival; rival = harness_claiming(rival->next, agent, buf_str(cwd)))
        buf_printf(culprit, ",%.*s", STR_ARG(rival->name));
    return withhold("several harnesses have this agent and workdir, so it is ambiguous");
}

static void decide_session(struct attribution *attribution, struct session *session,
                           const ht_item *item)
{
    struct buf cwd = {0};
    struct buf culprit = {0};
    folder_resolve(&cwd, str_of(item->session_cwd));
    struct str agent = {session->key, item->adapter.len};
    struct decision decision = decide(attribution, agent, &cwd, &culprit);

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
    session->generation = attribution->generation;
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
    *session = (struct session){
        .entry.key = {session->key, key.len},
        .generation = attribution->generation - 1,
    };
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
    buf_put(key, str_of(item->adapter));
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
    if (session->generation != attribution->generation)
        decide_session(attribution, session, item);
    item->harness = ht_str_of(session->decision.name);
    return !session->decision.reason;
}

void attribution_invalidate(struct attribution *attribution)
{
    attribution->generation++;
}

void attribution_deinit(struct attribution *attribution)
{
    TABLE_FOR_EACH (session, session, &attribution->sessions)
        forget(attribution, session);
    table_free(&attribution->sessions);
    buf_free(&attribution->key);
}
