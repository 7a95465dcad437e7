/* Runs in the folder that holds the misfits. */
#include <dlfcn.h>

#include "harness_telemetry_loader.h"
#include "test/support/support.h"

START_TEST(what_is_no_fit_plugin_is_refused_with_the_reason)
{
    const struct {
        const char *path;
        ht_status status;
        const char *says;
    } cases[] = {
        {"absent.so", HT_ERROR_CONFIG, "No such file"},
        {"libc.so.6", HT_ERROR_CONFIG, "No such file"},
        {scratch_write(scratch_dir(), "text.so", "text"), HT_ERROR_CONFIG,
         "cannot load the plugin: file too"},
        {"no_symbol.so", HT_ERROR_CONFIG, "does not export harness_telemetry_plugin"},
        {"no_vtable.so", HT_ERROR_CONFIG, "returned no vtable"},
        {"unbound.so", HT_ERROR_CONFIG, "undefined_function"},
        {"major.so", HT_ERROR_VERSION, "speaks ABI 2.3 and this host 1."},
        {"short.so", HT_ERROR_VERSION, "too short"},
        {"no_call.so", HT_ERROR_VERSION, "has no reload"},
    };
    for (size_t i = 0; i < ARRAY_LEN(cases); i++) {
        char message[1024];
        ht_library *library;
        ck_assert_int_eq(ht_load(cases[i].path, &library, &(ht_error){message, sizeof message}),
                         cases[i].status);
        ck_assert_ptr_null(library);
        ck_assert_msg(strstr(message, cases[i].says) && strstr(message, basename(cases[i].path)),
                      "%s", message);
        ck_assert_int_eq(ht_load(cases[i].path, &library, NULL), cases[i].status);
    }
}
END_TEST

START_TEST(a_newer_minor_loads_and_its_symbols_stay_local)
{
    ht_library *library;
    ck_assert_int_eq(ht_load("newer.so", &library, NULL), HT_OK);
    ck_assert_int_eq(ht_library_plugin(library)->abi_minor, 9);
    ck_assert_ptr_null(dlsym(RTLD_DEFAULT, HT_PLUGIN_SYMBOL));
    ht_unload(library);
}
END_TEST

START_TEST(no_path_loads_the_real_plugin)
{
    ht_library *library;
    ck_assert_int_eq(ht_load(NULL, &library, NULL), HT_OK);
    ck_assert(ht_library_plugin(library)->flags & HT_PLUGIN_EXPORTS);
    ck_assert_str_eq(basename(ht_library_path(library)), "harness_telemetry.so");
    ht_unload(library);
}
END_TEST

static const char *rendered(const ht_stats *stats)
{
    static char text[4096];
    uint64_t len = ht_stats_prometheus(stats, text, sizeof text);
    ck_assert_uint_eq(len, strlen(text));
    return text;
}

START_TEST(stats_render_as_prometheus_text)
{
    ht_signal_stats logs = {
        .size = sizeof logs,
        .name = "logs",
        .exported = UINT64_MAX,
        .rejected = 2,
        .failed = 3,
        .dropped_queue = 4,
        .dropped_observer = 5,
        .requests_success = 6,
        .requests_retryable = 7,
        .requests_permanent = 8,
        .queue_length = 9,
        .last_success_at = 1767225600 * SECOND + 50 * MILLISECOND,
    };
    static const char *const lines[] = {
        "items_total{signal=\"logs\",outcome=\"exported\"} 18446744073709551615",
        "items_total{signal=\"logs\",outcome=\"rejected\"} 2",
        "items_total{signal=\"logs\",outcome=\"failed\"} 3",
        "items_total{signal=\"logs\",outcome=\"dropped_queue\"} 4",
        "items_total{signal=\"logs\",outcome=\"dropped_observer\"} 5",
        "requests_total{signal=\"logs\",result=\"success\"} 6",
        "requests_total{signal=\"logs\",result=\"retryable\"} 7",
        "requests_total{signal=\"logs\",result=\"permanent\"} 8",
        "queue_items{signal=\"logs\"} 9",
        "last_success_timestamp_seconds{signal=\"logs\"} 1767225600.050",
    };
    /* The plugin had more signals than the array could take. */
    ht_stats stats = {.size = sizeof stats, .n_signals = 3, .signals = &logs, .max_signals = 1};
    for (size_t i = 0; i < ARRAY_LEN(lines); i++)
        ck_assert_msg(strstr(rendered(&stats), textf("\nharness_telemetry_%s\n", lines[i])), "%s",
                      lines[i]);

    logs.last_success_at = 0;
    ck_assert_ptr_null(strstr(rendered(&stats), "last_success"));

    char cut[8];
    ck_assert_uint_eq(ht_stats_prometheus(&stats, cut, sizeof cut), strlen(rendered(&stats)));
    ck_assert_str_eq(cut, "# HELP ");
    ck_assert_str_eq(rendered(&(ht_stats){.size = sizeof stats}), "");
}
END_TEST

START_TEST(the_rendering_follows_the_stride_and_escapes_names)
{
    struct {
        ht_signal_stats signal;
        uint64_t later_member;
    } array[2] = {{.signal.size = sizeof array[0]}, {.signal.name = "a\"\\\n"}};
    ht_stats stats = {sizeof stats, .n_signals = 2, .signals = &array[0].signal, .max_signals = 2};
    ck_assert_ptr_nonnull(strstr(rendered(&stats), "queue_items{signal=\"a\\\"\\\\\\n\"} 0\n"));
}
END_TEST

int main(void)
{
    return RUN_TESTS("loader", what_is_no_fit_plugin_is_refused_with_the_reason,
                     a_newer_minor_loads_and_its_symbols_stay_local, no_path_loads_the_real_plugin,
                     stats_render_as_prometheus_text,
                     the_rendering_follows_the_stride_and_escapes_names);
}
