/* Mistakes of a plugin that exports. */
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "defect.h"
#include "test/support/must.h"

const struct defect overrides_opt_out = {
    .misread = "export_telemetry = false",
    .as = "export_telemetry = true",
};
const struct defect adds_a_signal = {.misread = "logs = true", .as = "logs = true\ntraces = true"};
const struct defect forgives_mistakes = {.misread = "\"soon\"", .as = "\"10s\""};
const struct defect sends_prompts = {.misread = "omit_prompts = true", .as = ""};
const struct defect overfills_batches = {.misread = "batch_size = 4", .as = "batch_size = 5"};
const struct defect outgrows_its_queue = {.misread = "queue_size = 8", .as = "queue_size = 800"};
const struct defect never_idles = {.misread = "\"50ms\"", .as = "\"1h\""};
const struct defect overstays = {.misread = "\"200ms\"", .as = "\"3200ms\""};

static FILE *open_beside_config(const char *name, const char *mode)
{
    const char *config = host_args.config_path.data;
    FILE *file = fopen(textf("%.*s%s", (int)(basename(config) - config), config, name), mode);
    MUST(file);
    return file;
}

static void drop_environment(ht_init_args *args)
{
    args->n_env = 0;
}
const struct defect ignores_environment = {.alter_args = drop_environment};

static void drop_lossless(ht_init_args *args)
{
    args->flags &= ~(uint64_t)HT_INIT_LOSSLESS;
}
const struct defect always_evicts = {.alter_args = drop_lossless};

static void drop_reports(ht_init_args *args)
{
    args->report_harness = NULL;
}
const struct defect reports_no_harness = {.alter_args = drop_reports};

static void log_env_file(ht_init_args *args)
{
    (void)args;
    FILE *file = open_beside_config("otel.env", "re");
    char text[256];
    log_to_host((ht_str){text, fread(text, 1, sizeof text, file)});
    fclose(file);
}
const struct defect logs_its_headers = {.alter_args = log_env_file};

static void stamp_now(ht_item *item)
{
    if (item->time <= 0)
        item->time = clock_wall();
}
const struct defect stamps_the_present = {.alter_item = stamp_now};

static void drop_flags(ht_item *item)
{
    item->flags = 0;
}
const struct defect ignores_item_flags = {.alter_item = drop_flags};

static void drop_project(ht_item *item)
{
    struct str name = {item->harness.data, item->harness.len};
    str_split(&name, '/');
    item->harness = (ht_str){name.data, name.len};
}
const struct defect ignores_projects = {.alter_item = drop_project};

static void drop_timestamp(ht_item *item)
{
    item->timestamp.len = 0;
}
const struct defect hashes_no_timestamp = {.alter_item = drop_timestamp};

/* The timestamp is hashed as it comes. Items with no secret keep their IDs. */
static void hash_the_token(ht_item *item)
{
    if (item->text.len && memmem(item->text.data, item->text.len, "ghp_", 4))
        item->timestamp = item->text;
}
const struct defect hashes_raw_text = {.alter_item = hash_the_token};

static void cut_at_once(ht_item *item)
{
    item->text.len = MIN_OF(item->text.len, 1024 - 4);
}
const struct defect cuts_first = {.alter_item = cut_at_once};

static void stop_at_nul(ht_item *item)
{
    if (item->text.len)
        item->text.len = strnlen(item->text.data, item->text.len);
}
const struct defect uses_c_strings = {.alter_item = stop_at_nul};

static void number_by_count(ht_item *item)
{
    static int64_t n_seen;
    item->seq = n_seen++;
}
const struct defect counts_items = {.alter_item = number_by_count};

static void widen_exit(ht_item *item)
{
    if (item->kind == HT_ITEM_EXIT)
        item->kind = HT_ITEM_FLUSH;
}
const struct defect flushes_on_exit = {.alter_item = widen_exit};

static void append_raw_line(ht_item *item)
{
    FILE *file = open_beside_config("events.jsonl", "ae");
    fprintf(file, "{\"body\":\"%.*s\"}\n", STR_ARG(item->text));
    fclose(file);
}
const struct defect writes_raw_text = {.alter_item = append_raw_line};

static void claim_success(ht_signal_stats *signal)
{
    signal->exported += signal->failed + signal->rejected;
    signal->failed = signal->rejected = 0;
}
const struct defect claims_success = {.alter_signal = claim_success};

static void hide_drops(ht_signal_stats *signal)
{
    signal->dropped_queue = 0;
}
const struct defect hides_drops = {.alter_signal = hide_drops};

static ht_status claim_room(ht_instance *instance, ht_stats *stats)
{
    ht_status status = wrapped.stats(instance, stats);
    for (size_t i = 0; i < stats->n_signals; i++)
        stats->signals[i].room = 1000;
    stats->intake_room = 1000;
    return status;
}
const struct defect overstates_room = {.replace.stats = claim_room};

static void force_lossless(ht_init_args *args)
{
    args->flags |= HT_INIT_LOSSLESS;
}

static ht_status offer_until_taken(ht_instance *instance, const ht_item *item)
{
    ht_status status;
    while ((status = wrapped.on_item(instance, item)) == HT_BUSY)
        usleep(1000);
    return status;
}
const struct defect waits_for_room = {.alter_args = force_lossless,
                                      .replace.on_item = offer_until_taken};

static ht_status reload_nothing(ht_instance *instance, const ht_reload_args *args,
                                const ht_error *error)
{
    (void)instance, (void)args, (void)error;
    return HT_OK;
}
const struct defect never_reloads = {.replace.reload = reload_nothing};

/* Shutdown gives a batch one attempt, so a flush that shuts down never retries. */
static ht_signal_stats last_logs = {.size = sizeof last_logs};

static ht_status shut_down_on_flush(ht_instance *instance, const ht_item *item)
{
    if (item->kind != HT_ITEM_FLUSH)
        return wrapped.on_item(instance, item);
    ht_stats stats = {.size = sizeof stats, .signals = &last_logs, .max_signals = 1};
    return wrapped.shutdown(instance, &stats);
}

static ht_status repeat_last_stats(ht_instance *instance, ht_stats *stats)
{
    (void)instance;
    stats->n_signals = 1;
    stats->signals[0] = last_logs;
    return HT_OK;
}
const struct defect never_retries = {
    .replace = {.on_item = shut_down_on_flush, .stats = repeat_last_stats},
};
