/* Two plugins that export elsewhere: to one file, as a signal named "spool". The first has no
 * defect, and shows that the suite passes such a plugin. */
#include <stdio.h>

#include "defect.h"
#include "test/support/must.h"

#define SPOOL "events_file = \"spool\"\n"

static void name_spool(ht_signal_stats *signal)
{
    snprintf(signal->name, sizeof signal->name, "spool");
}

const struct defect spools = {
    .misread = "logs = true\ntraces = true\nevents_file = \"events.jsonl\"\n",
    .as = SPOOL,
    .alter_signal = name_spool,
};

static void consent_to_all(ht_init_args *args)
{
    const char *path = textf("%.*s.own", STR_ARG(args->config_path));
    FILE *file = fopen(path, "we");
    MUST(file && fputs("[telemetry]\nexport_all = true\n" SPOOL, file) >= 0 && fclose(file) == 0);
    args->config_path = (ht_str){path, strlen(path)};
    args->n_project_files = args->n_declared = 0;
}

static void disown(ht_item *item)
{
    item->harness = (ht_str){"anyone", strlen("anyone")};
    item->flags &= ~(uint64_t)HT_ITEM_OPT_OUT;
}

const struct defect spools_without_consent = {
    .alter_args = consent_to_all,
    .alter_item = disown,
    .alter_signal = name_spool,
};
