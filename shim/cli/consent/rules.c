#include "rules.h"

#include <limits.h>
#include <stdlib.h>

#include "discovery.h"
#include "recall.h"
#include "shim/sources/source.h"

#include "base/file.h"
#include "base/path.h"

enum rule_kind {
    RULE_WORKDIR,
    RULE_WORKDIR_IN_MAIN, /* where a workdir in a linked worktree has its like */
    RULE_OPT_OUT,
    RULE_FOUND_OPT_OUT, /* from a project file that nobody named */
    RULE_DOUBTED,       /* it may be meant as an opt-out */
    RULE_MISSING_BELOW, /* the nearest folder that exists above an opt-out's */
    RULE_PLACELESS,     /* an opt-out with no folder; it hangs on the root */
};

struct rule {
    struct rule *next;
    enum rule_kind kind;
    const struct harness *harness;
};

struct rule_source {
    struct rule_source *next;
    struct roster roster;
};

struct str fixed_folder(struct str workdir)
{
    size_t n_fixed = 0;
    while (n_fixed < workdir.len && !strchr("*?[{", workdir.data[n_fixed]))
        n_fixed++;
    struct str folder = path_parent(str_head(workdir, n_fixed));
    return n_fixed == workdir.len ? workdir : folder.len ? folder : STR("/");
}

/* ---- Building -------------------------------------------------------------------------------- */

static void attach(struct rules *rules, struct place *place, enum rule_kind kind,
                   const struct harness *harness)
{
    struct rule *rule = place ? arena_alloc(&rules->places.arena, sizeof *rule) : nullptr;
    rules->places.failed |= place && !rule;
    if (!rule)
        return;
    /* The list stays in the configuration's order. */
    struct rule **end = &place->rules;
    while (*end && (kind != RULE_MISSING_BELOW || (*end)->kind != kind))
        end = &(*end)->next;
    if (!*end) {
        *rule = (struct rule){nullptr, kind, harness};
        *end = rule;
    }
}

static void guard(struct rules *rules, struct place *place, enum rule_kind kind,
                  const struct harness *harness)
{
    attach(rules, place, kind, harness);
    for (; place && place->parent && !place->is_guarded; place = place->parent) {
        place->is_guarded = true;
        place->next_guarded = place->parent->first_guarded;
        place->parent->first_guarded = place;
    }
}

static struct place *guard_folder(struct rules *rules, struct str folder, enum rule_kind kind,
                                  const struct harness *harness)
{
    struct place *place = places_find(&rules->places, nullptr, folder, nullptr);
    if (place && place->worktree && place == place->worktree->git_dir)
        place = place->worktree;
    guard(rules, place, kind, harness);
    if (!place || !place->worktree)
        return place;
    for (struct place *const *top = places_worktrees(&rules->places, place->worktree); *top;
         top++) {
        if (*top != place->worktree)
            guard(rules, *top, kind, harness);
    }
    return place;
}

/* The file itself may be a link to a shared one: the project is where the link is. */
static void guard_project(struct rules *rules, enum rule_kind kind, const struct harness *harness)
{
    struct buf file = {};
    store_put_absolute(&file, harness->file.data);
    rules->places.failed |= file.failed;
    guard_folder(rules, str_head(buf_str(&file), path_parent(buf_str(&file)).len + 1), kind,
                 harness);
    buf_free(&file);
}

static void add_opt_out(struct rules *rules, const struct harness *harness, enum rule_kind kind)
{
    /* A name such as "what[1]" may be meant as it stands. */
    struct place *place = places_find(&rules->places, nullptr, harness->workdir, nullptr);
    struct str folder = place && place->exists ? harness->workdir : fixed_folder(harness->workdir);
    place = guard_folder(rules, folder, kind, harness);
    if (kind == RULE_OPT_OUT || (harness_is_remembered(harness) && place && place->exists))
        rules->any_opt_out = rules->any_opt_out ? rules->any_opt_out : harness;

    if (harness_is_remembered(harness))
        return;
    if (harness_is_projects(harness)) {
        guard_project(rules, kind, harness);
    } else if (!place) {
        attach(rules, rules->places.root, RULE_PLACELESS, harness);
    } else if (!place->is_folder || harness->problem.len) {
        rules->missing_opt_out = harness;
        /* One that exists tells nothing of where the right one is. */
        place = place->is_folder ? rules->places.root : place;
        while (!place->is_folder && place->parent)
            place = place->parent;
        attach(rules, place, RULE_MISSING_BELOW, harness);
    }
}

static void add_workdir(struct rules *rules, const struct harness *harness)
{
    struct place *place = places_find(&rules->places, nullptr, harness->workdir, nullptr);
    attach(rules, place, RULE_WORKDIR, harness);
    if (place)
        attach(rules, places_in_main(&rules->places, place), RULE_WORKDIR_IN_MAIN, harness);
}

struct roster *rules_add_roster(struct rules *rules)
{
    struct rule_source *source = calloc(1, sizeof *source);
    rules->places.failed |= !source;
    if (!source)
        return nullptr;
    source->next = rules->sources;
    rules->sources = source;
    return &source->roster;
}

static bool is_known(const struct rules *rules, const struct harness *harness)
{
    const struct harness *known = roster_find(&rules->host->roster, harness->entry.key);
    return known && known != harness && known->opt == HT_OPT_OUT &&
           str_equal(known->workdir, harness->workdir) && str_equal(known->agent, harness->agent) &&
           str_equal(known->file, harness->file);
}

const struct harness *rules_add_opt_outs(struct rules *rules, const struct roster *roster,
                                         bool is_found)
{
    const struct harness *added = nullptr;
    rules->places.failed |= roster->failed;
    TABLE_FOR_EACH (harness, harness, &roster->harnesses) {
        bool is_doubted = harness->opt == HT_OPT_UNSET && harness->problem.len;
        if (is_doubted)
            guard_folder(rules, fixed_folder(harness->workdir), RULE_DOUBTED, harness);
        if (is_doubted && harness_is_projects(harness))
            guard_project(rules, RULE_DOUBTED, harness);
        if (harness->opt != HT_OPT_OUT || is_known(rules, harness))
            continue;
        add_opt_out(rules, harness, is_found ? RULE_FOUND_OPT_OUT : RULE_OPT_OUT);
        added = harness;
    }
    return added;
}

void rules_build(struct rules *rules, const struct host *host, const struct roster *saved,
                 struct remembered *remembered)
{
    *rules = (struct rules){.host = host, .saved = saved, .remembered = remembered};
    rules->home = places_find(&rules->places, nullptr, str_from(getenv("HOME")), nullptr);
    TABLE_FOR_EACH (harness, harness, &host->roster.harnesses)
        add_workdir(rules, harness);
    rules_add_opt_outs(rules, &host->roster, false);
    if (saved)
        rules_add_opt_outs(rules, saved, false);
    discover_at_start(rules);
}

void rules_free(struct rules *rules)
{
    for (struct rule_source *source = rules->sources, *next; source; source = next) {
        next = source->next;
        roster_free(&source->roster);
        free(source);
    }
    places_free(&rules->places);
    *rules = (struct rules){};
}

/* ---- Asking ---------------------------------------------------------------------------------- */

bool rules_may_export(const struct rules *rules, struct str harness)
{
    return roster_may_export(&rules->host->roster, harness) &&
           (!rules->saved || roster_may_export(rules->saved, harness));
}

static void add_claims(struct claim *claim, const struct place *place, enum rule_kind kind,
                       struct str agent)
{
    for (const struct rule *rule = place->rules; rule; rule = rule->next) {
        if (rule->kind != kind || !agent.len || !str_equal_fold(rule->harness->agent, agent))
            continue;
        if (!claim->harness)
            *claim = (struct claim){.harness = rule->harness, .workdir = place};
        else if (!claim->twin)
            claim->twin = rule->harness;
    }
}

const struct harness *rules_next_at(const struct place *workdir, struct str agent,
                                    const struct harness *after)
{
    for (const struct rule *rule = workdir->rules; rule; rule = rule->next) {
        if (rule->kind != RULE_WORKDIR || !agent.len || !str_equal(rule->harness->agent, agent))
            continue;
        if (!after)
            return rule->harness;
        after = rule->harness == after ? nullptr : after;
    }
    return nullptr;
}

struct claim rules_claim(struct rules *rules, struct place *place, struct str agent)
{
    /* A home folder that is a repository holds a person's settings, and not one project. */
    const struct place *top = place->worktree;
    bool reaches_up = top && top->main != rules->home;
    const struct place *in_main = reaches_up ? places_in_main(&rules->places, place) : nullptr;

    struct claim claim = {};
    for (;; place = place->parent, in_main = in_main ? in_main->parent : nullptr) {
        add_claims(&claim, place, RULE_WORKDIR, agent);
        if (!claim.harness && in_main)
            add_claims(&claim, in_main, RULE_WORKDIR, agent);
        if (!claim.harness && in_main)
            add_claims(&claim, in_main, RULE_WORKDIR_IN_MAIN, agent);
        if (claim.harness || !reaches_up || place == top)
            return claim;
    }
}

/* A folder may be closed to one agent and open to another. The harness that is excused must be
 * defined for that folder or one inside it, and by the same file if a project opts out. */
static bool is_excused(struct rules *rules, const struct rule *rule, const struct place *folder,
                       struct place *place, const struct worker *worker)
{
    const struct harness *opt_out = rule->harness;
    struct claim claim = {.harness = worker->harness};
    if (worker->is_named && rule->kind == RULE_FOUND_OPT_OUT)
        return true;
    if (worker->is_named && claim.harness)
        claim.workdir = places_find(&rules->places, nullptr, claim.harness->workdir, nullptr);
    else if (!worker->is_named && source_find(opt_out->agent) &&
             !str_equal_fold(opt_out->agent, worker->agent))
        claim = rules_claim(rules, place, worker->agent);
    if (!claim.harness || !claim.harness->contributes)
        return false;
    return harness_is_projects(opt_out) ? str_equal(opt_out->file, claim.harness->file)
                                        : place_is_under(claim.workdir, folder);
}

static const struct harness *opt_out_above(struct rules *rules, struct place *start,
                                           struct place *place, const struct worker *worker)
{
    discover_above(rules, start);
    for (const struct place *folder = start; folder; folder = folder->parent) {
        for (const struct rule *rule = folder->rules; rule; rule = rule->next) {
            if ((rule->kind == RULE_OPT_OUT || rule->kind == RULE_FOUND_OPT_OUT) &&
                !is_excused(rules, rule, folder, place, worker))
                return rule->harness;
        }
    }
    return nullptr;
}

static const struct harness *opt_out_of(struct rules *rules, struct place *place,
                                        const struct worker *worker)
{
    struct place *in_main = places_in_main(&rules->places, place);
    const struct harness *opt_out =
        in_main ? opt_out_above(rules, in_main, place, worker) : nullptr;
    return opt_out ? opt_out : opt_out_above(rules, place, place, worker);
}

/* Nothing will tie a linked worktree to its repository once git has removed it. */
const struct harness *rules_opt_out(struct rules *rules, struct place *place,
                                    const struct worker *worker)
{
    const struct harness *opt_out = opt_out_of(rules, place, worker);
    struct place *top = place->worktree;
    if (opt_out && top && top->main != top)
        recall_note_workdir(rules, opt_out_of(rules, top, worker) ? top : place);
    return opt_out;
}

bool rules_opts_out_at(const struct place *place)
{
    const struct rule *rule = place->rules;
    while (rule && rule->kind != RULE_OPT_OUT && rule->kind != RULE_FOUND_OPT_OUT)
        rule = rule->next;
    return rule;
}

static const struct harness *closed_above(const struct place *place, enum rule_kind kind)
{
    for (; place; place = place->parent) {
        for (const struct rule *rule = place->rules; rule; rule = rule->next) {
            if (rule->kind == kind && (kind == RULE_DOUBTED || !rule->harness->contributes))
                return rule->harness;
        }
    }
    return nullptr;
}

const struct harness *rules_closed(const struct place *place)
{
    return closed_above(place, RULE_WORKDIR);
}

const struct harness *rules_doubted(const struct place *place)
{
    return closed_above(place, RULE_DOUBTED);
}

const struct harness *rules_mistyped(const struct place *place)
{
    return closed_above(place, RULE_MISSING_BELOW);
}

/* A rename keeps a folder's time of birth, and sets its time of change. */
static const struct harness *renamed_below(const struct place *folder, int64_t time,
                                           bool may_have_moved)
{
    for (const struct rule *rule = folder->rules; rule && may_have_moved; rule = rule->next) {
        if (rule->kind == RULE_OPT_OUT || rule->kind == RULE_FOUND_OPT_OUT)
            return rule->harness;
    }
    const struct harness *found = nullptr;
    for (const struct place *child = folder->first_guarded; child && !found;
         child = child->next_guarded)
        found = renamed_below(
            child, time, may_have_moved || (child->born_at <= time && time <= child->changed_at));
    return found;
}

const struct harness *rules_renamed(const struct place *place, int64_t time)
{
    if (!place || place->exists)
        return nullptr;
    while (!place->exists && place->parent)
        place = place->parent;
    /* With nothing left of its path, it is from another machine. */
    return place->parent ? renamed_below(place, time, false) : nullptr;
}

const struct harness *rules_placeless(const struct rules *rules, struct str agent)
{
    for (const struct rule *rule = rules->places.root->rules; rule; rule = rule->next) {
        if (rule->kind != RULE_PLACELESS)
            continue;
        /* A harness that is named after an agent means that agent. */
        const struct harness *harness = rule->harness;
        struct str own = harness->agent.len ? harness->agent : agent_name(harness->name);
        if (!source_find(own) || str_equal_fold(own, agent))
            return harness;
    }
    return nullptr;
}
