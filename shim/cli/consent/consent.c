/* An item leaves only if all that is known of where it comes from allows it. */
#include "consent.h"

#include <stdio.h>

#include "mentions.h"
#include "shim/cli/print/say.h"

#include "base/clock.h"

#define RULES_LAST SECOND

enum {
    MAX_CACHED_PLACES = 50000
};

const char *reason_text(enum reason reason)
{
    static const char *const texts[N_REASONS] = {
        [ALLOWED] = "it is allowed",
        [WITHHELD_BY_INPUT] = "the input opts it out",
        [WITHHELD_OPT_OUT] = "it comes from a folder or harness that opts out",
        [WITHHELD_PATH] = "it names a path in a folder that opts out",
        [WITHHELD_PROJECT] = "it lies under a project file that may opt out but does not load",
        [WITHHELD_REMEMBERED] = "its folder opted out earlier; to undo that, delete its line",
        [WITHHELD_UNKNOWN_FOLDER] = "its folder is unknown, and may be one that opts out",
        [WITHHELD_MISSING_OPT_OUT] =
            "an opt-out's workdir is missing or vague, and may be mistyped",
        [WITHHELD_RENAMED_OPT_OUT] = "its folder is gone, and may now be one that opts out",
        [WITHHELD_PLACELESS_OPT_OUT] = "an opt-out has no workdir, so it may be meant for this one",
        [WITHHELD_CLOSED] = "it lies in the workdir of a harness that is not opted in",
        [WITHHELD_DOUBTED] = "it lies in the workdir of a harness that may be meant to opt out",
        [WITHHELD_AMBIGUOUS] = "several harnesses have this agent and workdir, so it is ambiguous",
        [WITHHELD_UNCLAIMED] =
            "no harness has this agent and workdir; add one, or pass --harness NAME",
        [WITHHELD_LEFT_OPT_IN] = "its session has worked in a folder that is not opted in",
        [WITHHELD_NOT_OPTED_IN] = "its harness is not opted in",
        [WITHHELD_NO_MEMORY] = "it could not be checked, for want of memory",
    };
    return texts[reason];
}

/* Whoever has saved a wrong opt-out must not believe that it holds. */
static void read_edits(struct consent *consent)
{
    char fault[sizeof consent->host->error] = "";
    const struct host *host = consent->host;
    struct roster saved = {};
    bool loads = host_check_config(host, &saved, &(ht_error){fault, sizeof fault});
    /* An editor empties or removes the file for a moment as it saves. */
    if (loads && host->settings && !saved.has_settings && !saved.harnesses.n_entries) {
        snprintf(fault, sizeof fault, "%s: it is empty or missing", host->config_path.data);
        loads = false;
    }
    /* The last that loaded holds until another does, or a reload overtakes it. */
    if (loads || consent->generation != host->generation)
        roster_free(&consent->saved);
    if (loads)
        consent->saved = saved;
    else
        roster_free(&saved);

    uint64_t hash = loads ? 0 : table_hash(str_from(fault));
    if (hash && hash != consent->fault)
        SAY(HT_LOG_ERROR, "the saved configuration does not load, so no new opt-out in it holds",
            {"error", str_from(fault)});
    consent->fault = hash;
}

struct rules *consent_rules(struct consent *consent)
{
    struct rules *rules = &consent->rules;
    int64_t now = consent->is_service ? clock_now() : 0;
    size_t max_places = MAX_CACHED_PLACES + 32 * consent->host->roster.harnesses.n_entries;
    if (consent->generation != consent->host->generation || now - consent->built_at > RULES_LAST ||
        rules->places.failed || rules->places.table.n_entries > max_places) {
        rules_free(rules);
        if (consent->is_service)
            read_edits(consent);
        rules_build(rules, consent->host, consent->is_service ? &consent->saved : nullptr,
                    &consent->remembered);
        consent->generation = consent->host->generation;
        consent->built_at = now;
    }
    return rules;
}

bool consent_is_in_doubt(struct consent *consent)
{
    consent_rules(consent);
    return consent->fault && consent->fault != consent->accepted_fault;
}

void consent_accept_fault(struct consent *consent)
{
    consent->built_at = 0;
    consent_rules(consent);
    consent->accepted_fault = consent->fault;
}

void consent_free(struct consent *consent)
{
    rules_free(&consent->rules);
    remembered_free(&consent->remembered);
    roster_free(&consent->saved);
    buf_free(&consent->word);
}

/* One decision under way. Each question below returns false once the item is withheld. */
struct hearing {
    struct consent *consent;
    struct rules *rules;
    struct worker worker;
    int64_t time;
    struct place *began;
    struct verdict verdict;
};

static bool withhold(struct hearing *hearing, enum reason reason, const struct harness *by)
{
    if (by && harness_is_unreadable(by))
        reason = WITHHELD_PROJECT;
    else if (by && harness_is_remembered(by) && reason == WITHHELD_OPT_OUT)
        reason = WITHHELD_REMEMBERED;
    hearing->verdict.reason = reason;
    hearing->verdict.by = by;
    return false;
}

/* An opt-out wins, and an unknown folder may be any. */
static bool is_not_opted_out(struct hearing *hearing, struct str folder)
{
    struct place *link;
    struct rules *rules = hearing->rules;
    struct place *place = places_find(&rules->places, nullptr, folder, &link);
    if (!place)
        return hearing->worker.is_named || !rules->any_opt_out ||
               withhold(hearing, WITHHELD_UNKNOWN_FOLDER, rules->any_opt_out);
    const struct harness *opt_out = rules_opt_out(rules, place, &hearing->worker);
    if (!opt_out && link)
        opt_out = rules_opt_out(rules, link, &hearing->worker);
    return !opt_out || withhold(hearing, WITHHELD_OPT_OUT, opt_out);
}

/* Work that no harness claims is withheld wherever an opt-out could have been meant for it. */
static bool may_go_unclaimed(struct hearing *hearing, const struct place *place)
{
    struct rules *rules = hearing->rules;
    const struct harness *by;
    if ((by = rules_closed(place)))
        return withhold(hearing, WITHHELD_CLOSED, by);
    if ((by = rules_doubted(place)))
        return withhold(hearing, WITHHELD_DOUBTED, by);
    if ((by = rules->missing_opt_out))
        return withhold(hearing, WITHHELD_MISSING_OPT_OUT, by);
    if ((by = rules_renamed(place, hearing->time)))
        return withhold(hearing, WITHHELD_RENAMED_OPT_OUT, by);
    if (!hearing->consent->fallback && (by = rules_placeless(rules, hearing->worker.agent)))
        return withhold(hearing, WITHHELD_PLACELESS_OPT_OUT, by);
    return true;
}

/* The session is named by where it began. */
static bool finds_harness(struct hearing *hearing)
{
    const struct consent *consent = hearing->consent;
    struct str agent = hearing->worker.agent;
    struct claim claim =
        hearing->began ? rules_claim(hearing->rules, hearing->began, agent) : (struct claim){};
    if ((hearing->verdict.twin = claim.twin))
        return withhold(hearing, WITHHELD_AMBIGUOUS, claim.harness);
    if (!claim.harness && !may_go_unclaimed(hearing, hearing->began))
        return false;
    if (!claim.harness && !consent->fallback && !consent->falls_back_to_agent)
        return withhold(hearing, WITHHELD_UNCLAIMED, nullptr);
    hearing->verdict.name = claim.harness       ? claim.harness->name
                            : consent->fallback ? str_from(consent->fallback)
                            : agent.len         ? agent
                                                : STR("unknown");
    return true;
}

static bool is_opted_in(struct hearing *hearing)
{
    const struct harness *by = hearing->verdict.by =
        roster_find(&hearing->rules->host->roster, hearing->verdict.name);
    return rules_may_export(hearing->rules, hearing->verdict.name) ||
           withhold(hearing, by && by->opt == HT_OPT_OUT ? WITHHELD_OPT_OUT : WITHHELD_NOT_OPTED_IN,
                    by);
}

/* An opt-in is narrow: each other folder of a session needs consent of its own, unless it is just
 * a subfolder of where the session began. */
static bool is_open_to(struct hearing *hearing, struct str folder)
{
    struct rules *rules = hearing->rules;
    const struct consent *consent = hearing->consent;
    struct place *place = places_find(&rules->places, nullptr, folder, nullptr);
    if (!is_not_opted_out(hearing, folder))
        return false;
    if (!place || place == hearing->began || hearing->worker.is_named)
        return true;
    struct claim claim = rules_claim(rules, place, hearing->worker.agent);
    if (claim.harness)
        return (rules_may_export(rules, claim.harness->name) &&
                (!claim.twin || rules_may_export(rules, claim.twin->name))) ||
               withhold(hearing, WITHHELD_LEFT_OPT_IN, claim.harness);
    if (hearing->began && hearing->began != rules->home && place_is_under(place, hearing->began) &&
        place->worktree == hearing->began->worktree)
        return true;
    struct str name = consent->fallback ? str_from(consent->fallback) : hearing->worker.agent;
    return may_go_unclaimed(hearing, place) &&
           (rules_may_export(rules, name) || withhold(hearing, WITHHELD_LEFT_OPT_IN, nullptr));
}

static bool is_open_to_all(struct hearing *hearing, struct str folders)
{
    LIST_FOR_EACH (folder, folders) {
        if (!is_open_to(hearing, folder))
            return false;
    }
    return true;
}

static bool may_name(void *context, struct place *place)
{
    struct hearing *hearing = context;
    struct rules *rules = hearing->rules;
    if (!place)
        return is_not_opted_out(hearing, STR(""));
    const struct harness *by = rules_opt_out(rules, place, &hearing->worker);
    if (by)
        return withhold(hearing, WITHHELD_PATH, by);
    if (!rules->missing_opt_out || hearing->worker.is_named)
        return true;
    bool may_be_meant = !place_is_under(place, hearing->began) &&
                        (by = rules_mistyped(place->parent)) &&
                        !rules_claim(rules, place, hearing->worker.agent).harness;
    return !may_be_meant || withhold(hearing, WITHHELD_MISSING_OPT_OUT, by);
}

static bool names_no_opt_out(struct hearing *hearing, const struct origin *origin)
{
    if (origin->paths.len || origin->script.len || origin->workdir.len)
        mentions_visit(hearing->rules, origin, &hearing->consent->word,
                       &(struct mention_visitor){hearing, may_name});
    return hearing->verdict.reason == ALLOWED;
}

static bool may_leave(struct hearing *hearing, const struct item *item)
{
    const struct origin *origin = &item->origin;
    bool is_named = hearing->worker.is_named;
    if (item->abi.flags & HT_ITEM_OPT_OUT)
        return withhold(hearing, WITHHELD_BY_INPUT, nullptr);
    if (is_named && !hearing->rules->any_opt_out)
        return is_opted_in(hearing);

    hearing->began = places_find(&hearing->rules->places, nullptr, origin->began, nullptr);
    return is_not_opted_out(hearing, origin->began) && (is_named || finds_harness(hearing)) &&
           is_opted_in(hearing) &&
           (str_equal(origin->folder, origin->began) || is_open_to(hearing, origin->folder)) &&
           is_open_to_all(hearing, origin->others) &&
           (origin->copy != COPY_UNPLACED || is_not_opted_out(hearing, STR(""))) &&
           names_no_opt_out(hearing, origin);
}

struct verdict consent_decide(struct consent *consent, const struct item *item)
{
    struct str name = str_of(item->abi.harness);
    struct hearing hearing = {
        .consent = consent,
        .rules = consent_rules(consent),
        .worker = {agent_name(str_of(item->abi.adapter)), name.len != 0,
                   name.len ? roster_find(&consent->host->roster, name) : nullptr},
        .time = item->abi.time,
        .verdict.name = name,
    };
    if (!hearing.rules->places.failed && may_leave(&hearing, item) && item->abi.session_title.len) {
        struct hearing of_title = hearing;
        hearing.verdict.hides_title =
            !is_open_to_all(&of_title, item->origin.visited) ||
            (item->origin.has_later_title && !is_not_opted_out(&of_title, STR("")));
    }
    if (hearing.rules->places.failed)
        withhold(&hearing, WITHHELD_NO_MEMORY, nullptr);
    return hearing.verdict;
}
