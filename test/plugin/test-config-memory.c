/* Fails each allocation of a load and of a reload in turn. Linked with --wrap. */
#include "config-rig.h"

static long n_until_failure = -1;

void *__real_calloc(size_t n, size_t size);
void *__real_malloc(size_t size);
void *__real_realloc(void *old, size_t size);

void *__wrap_calloc(size_t n, size_t size)
{
    return n_until_failure-- == 0 ? NULL : __real_calloc(n, size);
}

void *__wrap_malloc(size_t size)
{
    return n_until_failure-- == 0 ? NULL : __real_malloc(size);
}

void *__wrap_realloc(void *old, size_t size)
{
    return n_until_failure-- == 0 ? NULL : __real_realloc(old, size);
}

static void fail_each_allocation(ht_status (*step)(void), ht_status expected)
{
    for (long n = 0;; n++) {
        n_until_failure = n;
        ht_status status = step();
        bool has_failed = n_until_failure < 0;
        n_until_failure = -1;
        ck_assert_msg(status == (has_failed ? HT_ERROR_SYSTEM : expected), "%ld: %d %s", n, status,
                      rig.error);
        if (!has_failed) {
            ck_assert_int_gt(n, 10);
            return;
        }
        ck_assert_str_eq(rig.harnesses, "");
    }
}

START_TEST(running_out_of_memory_is_never_half_a_configuration)
{
    rig_accept(NULL); /* the rig's own allocations */
    RIG_ENV("HOME=/h", "OTEL_RESOURCE_ATTRIBUTES=a=b,junk", "HTTPS_PROXY=u:p@proxy", "NO_PROXY=x",
            "OTEL_EXPORTER_OTLP_ENDPOINT=https://u:p@[::2]/?k=v", "OTEL_EXPORTER_OTLP_TIMEOUT=junk",
            textf("OTEL_EXPORTER_OTLP_CERTIFICATE=%s", rig_write("ca.pem", "")));
    rig_write("otel.env", HEADERS "=a=Basic%20YTpi,b=5%\n" ENDPOINT "=https://[::2]");
    rig_write("d/a.toml", "[harness.d]\nexport_telemetry = false\nargs = [1.5, {a = \"\\t\"}]");
    rig_project("p/harness.cfg", "harnesses = ({ name = \"w\"; export_telemetry = false; });");
    rig_global("harness.toml", "[telemetry]\nlogs = true\nevents_file = '~/e'\nexport_all = true\n"
                               "env_file = 'otel.env'\nendpoint = 'http://c'\n[server]\n"
                               "harness_d = 'd'\n[g]\nworkdir = 'w'\nexport_telemetry = false");
    fail_each_allocation(rig_load, HT_OK);
    ck_assert(rig_exports("other") && !rig_exports("g") && !rig_exports("d") &&
              !rig_exports("p/w"));

    rig_write("harness.toml", "");
    fail_each_allocation(rig_reload, HT_OK);
    ck_assert(rig_exports("other") && !rig_exports("g") && !rig_exports("d") &&
              !rig_exports("p/w"));

    rig_write("harness.toml", "[telemetry]\nunheard_of = 1");
    fail_each_allocation(rig_load, HT_ERROR_CONFIG);
}
END_TEST

int main(void)
{
    return RUN_TESTS("config-memory", running_out_of_memory_is_never_half_a_configuration);
}
