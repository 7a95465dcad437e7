#include "withheld.h"

#include <inttypes.h>
#include <stdio.h>

#include "shim/cli/print/say.h"
#include "shim/sources/source.h"

/* Names come from the input, so their number is bounded. */
enum {
    MAX_TOLD = 1 << 16
};

static bool is_news(struct withheld *withheld, struct str name, enum reason reason)
{
    uint64_t key = table_hash(name) + reason;
    if (intmap_get(&withheld->told, key))
        return false;
    if (withheld->told.n_entries == MAX_TOLD)
        intmap_free(&withheld->told);
    intmap_set(&withheld->told, key, true);
    return true;
}

static void say_harness(const struct verdict *verdict)
{
    const struct harness *by = verdict->by;
    if (by && by->opt == HT_OPT_OUT)
        SAY(HT_LOG_INFO, "harness withheld: it has opted out", {"harness", verdict->name},
            {"reason", str_from(harness_reason(by))}, {"file", by->file});
    else if (!str_contains(verdict->name, STR("/")))
        SAY(HT_LOG_WARN, "harness withheld: it is not opted in", {"harness", verdict->name},
            {"fix", STR("set export_telemetry = true on it, or export_all = true in [telemetry]")});
    else if (by)
        SAY(HT_LOG_WARN, "harness withheld: it is not opted in", {"harness", verdict->name},
            {"fix", STR("set export_all = true in [telemetry]")});
    /* The plugin itself speaks of a harness whose project file it was not given. */
}

static void say_session(const struct item *item, const struct verdict *verdict)
{
    const ht_item *abi = &item->abi;
    struct buf by = {};
    if (verdict->by)
        buf_put(&by, harness_is_projects(verdict->by) ? verdict->by->file : verdict->by->name);
    if (verdict->twin)
        buf_printf(&by, ",%s", verdict->twin->name.data);
    struct field fields[] = {
        {"session", str_of(abi->session_id.len ? abi->session_id : abi->session_key)},
        {"agent", str_of(abi->adapter)},
        {"cwd", str_of(abi->session_cwd)},
        {"reason", str_from(reason_text(verdict->reason))},
        {"by", buf_str(&by)},
    };
    say_fields(HT_LOG_INFO, verdict->name.len ? "part of a session withheld" : "session withheld",
               fields, ARRAY_LEN(fields) - !by.len);
    buf_free(&by);
}

void withheld_note(struct withheld *withheld, const struct item *item,
                   const struct verdict *verdict)
{
    withheld->counts[verdict->reason]++;
    withheld->total++;
    bool is_of_harness = verdict->reason == WITHHELD_NOT_OPTED_IN ||
                         (verdict->by && str_equal(verdict->by->name, verdict->name) &&
                          verdict->by->opt == HT_OPT_OUT);
    if (is_of_harness && is_news(withheld, verdict->name, verdict->reason))
        say_harness(verdict);
    else if (!is_of_harness && is_news(withheld, str_of(item->abi.session_key), verdict->reason))
        say_session(item, verdict);
}

void withheld_say_totals(const struct withheld *withheld)
{
    for (enum reason reason = 0; reason < N_REASONS; reason++) {
        char count[24];
        snprintf(count, sizeof count, "%" PRIu64, withheld->counts[reason]);
        if (withheld->counts[reason])
            SAY(HT_LOG_INFO, "withheld", {"items", str_from(count)},
                {"reason", str_from(reason_text(reason))});
    }
}

void withheld_free(struct withheld *withheld)
{
    intmap_free(&withheld->told);
}

static bool can_export(const struct consent *consent)
{
    const struct host *host = consent->host;
    TABLE_FOR_EACH (harness, harness, &host->roster.harnesses) {
        if (harness->contributes && harness->agent.len && harness->workdir.len)
            return true;
    }
    return consent->fallback && roster_may_export(&host->roster, str_from(consent->fallback));
}

void warn_of_stray(struct consent *consent)
{
    const struct harness *stray = consent_rules(consent)->stray_opt_out;
    if (stray)
        SAY(HT_LOG_WARN, "an opt-out lies outside the configuration, so only this command obeys it",
            {"file", stray->file}, {"fix", STR("move it into the configuration")});
}

void warn_of_configuration(struct consent *consent)
{
    warn_of_stray(consent);
    const struct harness *missing = consent_rules(consent)->missing_opt_out;
    if (missing && !missing->problem.len)
        SAY(HT_LOG_WARN,
            "an opt-out's workdir does not exist, so sessions that no harness claims are withheld",
            {"harness", missing->name}, {"workdir", missing->workdir}, {"file", missing->file});
    TABLE_FOR_EACH (harness, harness, &consent->host->roster.harnesses) {
        if (consent->fallback && harness->opt == HT_OPT_OUT && !harness->workdir.len &&
            !harness_is_projects(harness))
            SAY(HT_LOG_WARN, "a harness opts out, but has no workdir by which to know its sessions",
                {"harness", harness->name}, {"file", harness->file},
                {"fix", STR("set workdir on it")});
        if (!consent->falls_back_to_agent && harness->opt == HT_OPT_IN && harness->agent.len &&
            !source_find(harness->agent))
            SAY(HT_LOG_WARN, "a harness is opted in, but its agent is not one that can be read",
                {"harness", harness->name}, {"agent", harness->agent}, {"file", harness->file},
                {"fix", STR("set `transcripts` or `harness` to an agent that doctor lists")});
    }
    if (consent->falls_back_to_agent || can_export(consent))
        return;
    SAY(HT_LOG_WARN, "every session will be withheld",
        {"reason", STR("no harness that is opted in has both an agent and a workdir")},
        {"fix", STR("add a [harness.NAME] with harness = AGENT, workdir = FOLDER and "
                    "export_telemetry = true; or for every folder, set export_all = true in "
                    "[telemetry] and pass --harness NAME")});
}
