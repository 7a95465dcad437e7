#include "roster.h"

#include <limits.h>
#include <stdlib.h>

#include "folder.h"
#include "shim/abi-str.h"
#include "shim/transcript/path.h"

struct listing {
    struct table_entry entry;
    struct harness *first;
    struct harness *last;
};

void roster_add(struct roster *roster, const ht_harness *reported)
{
    size_t n_bytes =
        reported->name.len + reported->agent.len + reported->workdir.len + reported->file.len + 4;
    struct harness *harness = calloc(1, sizeof *harness + n_bytes);
    if (!harness) {
        roster->failed = true;
        return;
    }
    char *room = harness->strings;
    harness->name = str_keep(&room, reported->name);
    harness->agent = str_keep(&room, reported->agent);
    harness->workdir = str_keep(&room, reported->workdir);
    harness->file = str_keep(&room, reported->file);
    harness->line = reported->line;
    harness->opt = reported->opt;
    harness->contributes = reported->contributes;

    *(roster->last ? &roster->last->next : &roster->first) = harness;
    roster->last = harness;
}

/* The key's listing, which `harness` starts if it is new. NULL: no key, or no memory. */
static struct listing *list(struct roster *roster, enum roster_key by, struct str key,
                            struct harness *harness)
{
    struct listing *listing = key.len ? table_find(&roster->indexes[by], key) : NULL;
    if (listing || !key.len)
        return listing;
    key.data = arena_copy(&roster->arena, key);
    listing = arena_alloc(&roster->arena, sizeof *listing);
    if (key.data && listing) {
        *listing = (struct listing){.entry.key = key, .first = harness, .last = harness};
        if (table_add(&roster->indexes[by], &listing->entry))
            return listing;
    }
    roster->failed = true;
    return NULL;
}

/* Empty unless both are known. */
static struct str claim_key(struct roster *roster, struct str agent, struct str folder)
{
    buf_clear(&roster->claim);
    buf_put(&roster->claim, (struct str){(const char *)&agent.len, sizeof agent.len});
    buf_put(&roster->claim, agent);
    buf_put(&roster->claim, folder);
    roster->failed |= roster->claim.failed;
    return agent.len && folder.len ? buf_str(&roster->claim) : STR("");
}

static void list_claim(struct roster *roster, struct harness *harness, struct str workdir)
{
    struct listing *twins =
        list(roster, BY_CLAIM, claim_key(roster, harness->agent, workdir), harness);
    harness->next_twin = NULL;
    harness->follows_twin = twins && twins->first != harness;
    if (harness->follows_twin) {
        twins->last->next_twin = harness;
        twins->last = harness;
    }
    harness->real_workdir =
        twins ? str_skip(twins->entry.key, twins->entry.key.len - workdir.len) : STR("");
}

/* The file itself may be a link to a shared one: the project is where the link is. */
static void resolve_project(struct buf *folder, const char *file)
{
    char real[PATH_MAX];
    buf_clear(folder);
    buf_printf(folder, "%.*s.", (int)(basename(file) - file), file);
    if (buf_cstr(folder) && realpath(folder->data, real)) {
        buf_clear(folder);
        buf_put(folder, str_from(real));
    }
}

static void list_everywhere(struct roster *roster, struct harness *harness, struct buf *folder)
{
    list(roster, BY_NAME, harness->name, harness);
    folder_resolve(folder, harness->workdir);
    roster->failed |= folder->failed;
    list_claim(roster, harness, buf_str(folder));
    if (!harness->contributes)
        list(roster, BY_CLOSED_WORKDIR, buf_str(folder), harness);
    if (harness->opt != HT_OPT_OUT)
        return;
    if (str_contains(harness->name, STR("/"))) {
        resolve_project(folder, harness->file.data);
        roster->failed |= folder->failed;
        list(roster, BY_CLOSED_PROJECT, buf_str(folder), harness);
    } else if (!harness->workdir.len) {
        list(roster, BY_UNPLACED_AGENT, harness->agent, harness);
        return;
    }
    roster->placed_opt_out = harness;
}

static void free_indexes(struct roster *roster)
{
    for (size_t i = 0; i < N_ROSTER_KEYS; i++)
        table_free(&roster->indexes[i]);
    arena_free(&roster->arena);
}

void roster_resolve(struct roster *roster)
{
    struct buf folder = {0};
    free_indexes(roster);
    for (struct harness *harness = roster->first; harness; harness = harness->next)
        list_everywhere(roster, harness, &folder);
    buf_free(&folder);
}

void roster_free(struct roster *roster)
{
    for (struct harness *harness = roster->first, *next; harness; harness = next) {
        next = harness->next;
        free(harness);
    }
    free_indexes(roster);
    buf_free(&roster->claim);
    *roster = (struct roster){0};
}

const struct harness *roster_find(const struct roster *roster, enum roster_key by, struct str key)
{
    const struct listing *listing = table_find(&roster->indexes[by], key);
    return listing ? listing->first : NULL;
}

const struct harness *roster_find_above(const struct roster *roster, enum roster_key by,
                                        struct str folder)
{
    if (!folder.len)
        return NULL;
    for (; folder.len; folder = path_parent(folder)) {
        const struct harness *harness =
            folder.len < PATH_MAX ? roster_find(roster, by, folder) : NULL;
        if (harness)
            return harness;
    }
    return roster_find(roster, by, STR("/"));
}

const struct harness *roster_claimant(struct roster *roster, struct str agent, struct str folder)
{
    return roster_find(roster, BY_CLAIM, claim_key(roster, agent, folder));
}

const char *harness_reason(const struct harness *harness)
{
    if (harness->opt != HT_OPT_UNSET)
        return harness->opt == HT_OPT_IN ? "export_telemetry = true" : "export_telemetry = false";
    return harness->contributes ? "export_all = true"
                                : "neither export_telemetry nor export_all is set";
}
