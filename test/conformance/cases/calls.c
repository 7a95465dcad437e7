/* The five calls and their arguments: what every plugin owes a host of any age. */
#include <dlfcn.h>

#include "../rig.h"

enum {
    MIN_STRUCT_SIZE = 8,
    UNTOUCHED = 0xa5
};

static const uint64_t unknown_flag = UINT64_C(1) << 62;

static void vtable(void)
{
    void *handle = dlopen(ht_library_path(subject.library), RTLD_NOW | RTLD_NOLOAD);
    MUST(handle);
    ht_plugin_entry *entry = (ht_plugin_entry *)dlsym(handle, HT_PLUGIN_SYMBOL);
    const ht_plugin *first = entry();
    ck_assert_msg(entry() == first, "a second call returned another vtable");
    ck_assert_msg(first->name.len && first->name.data, "the plugin has no name");
    ck_assert_msg(first->version.len && first->version.data, "the plugin has no version");
}

static void versions(void)
{
    struct rig *rig = rig_new(EVERYTHING);
    struct host *host = rig->host;
    for (int step = -1; step <= 1; step += 2) {
        host->args.abi_major = HT_ABI_MAJOR + step;
        ht_instance *instance = (ht_instance *)host;
        expect_status_of("init, for a host of another major,",
                         subject.plugin->init(&host->args, &instance, NULL), HT_ERROR_VERSION);
        ck_assert_msg(!instance, "init failed, but did not set *instance to NULL");
    }
    host->args.abi_major = HT_ABI_MAJOR;
    host->args.abi_minor = UINT16_MAX;
    expect_status_of("init, for a host of a later minor,", host_init(host), HT_OK);
    rig_send_tools(rig, 0, 1);
    rig_expect_delivered(rig, 1);
}

static void error_buffer(void)
{
    struct host *host = rig_new(EVERYTHING)->host;
    host->args.abi_major++;
    for (size_t capacity = 0; capacity <= 4; capacity++) {
        ht_error error = {fenced("????", capacity), capacity};
        expect_status(subject.plugin->init(&host->args, &host->instance, &error), HT_ERROR_VERSION);
        ck_assert_msg(!capacity || memchr(error.message, '\0', capacity),
                      "a message cut to %zu bytes is not terminated", capacity);
        ck_assert_msg(capacity < 2 || error.message[0], "init failed with an empty message");
    }
    expect_status(subject.plugin->init(&host->args, &host->instance, &(ht_error){NULL, 64}),
                  HT_ERROR_VERSION);
}

static void null_arguments(void)
{
    const ht_plugin *plugin = subject.plugin;
    struct rig *rig = rig_new(EVERYTHING);
    ht_init_args args = rig->host->args;
    ht_item item = tool_item(0, "ls");
    ht_reload_args reload = {.size = sizeof reload};
    ht_stats stats = {.size = sizeof stats};
    ht_instance *instance;

    expect_status(plugin->init(NULL, &instance, NULL), HT_ERROR_ARGUMENT);
    expect_status(plugin->init(&args, NULL, NULL), HT_ERROR_ARGUMENT);
    expect_status(plugin->on_item(NULL, &item), HT_ERROR_ARGUMENT);
    expect_status(plugin->reload(NULL, &reload, NULL), HT_ERROR_ARGUMENT);
    expect_status(plugin->stats(NULL, &stats), HT_ERROR_ARGUMENT);
    expect_status(plugin->shutdown(NULL, NULL), HT_ERROR_ARGUMENT);

    args.log = NULL;
    args.env = args.project_files = NULL;
    args.host_version = (ht_str){0};
    expect_status(plugin->init(&args, &instance, NULL), HT_OK);
    expect_status(plugin->on_item(instance, NULL), HT_ERROR_ARGUMENT);
    expect_status(plugin->reload(instance, NULL, NULL), HT_ERROR_ARGUMENT);
    expect_status(plugin->stats(instance, NULL), HT_ERROR_ARGUMENT);

    ht_item bare = {.size = sizeof bare,
                    .kind = HT_ITEM_TOOL,
                    .harness = item.harness,
                    .session_key = item.session_key};
    expect_status(plugin->on_item(instance, &bare), taken());
    expect_status(plugin->reload(instance, &reload, NULL), HT_OK);
    expect_status(plugin->stats(instance, &stats), HT_OK);
    expect_status(plugin->shutdown(instance, NULL), HT_OK);
}

/* The first bytes of a struct, as a host that knows no more of it would pass them. */
static void *cut_to(const void *whole, uint32_t size)
{
    uint32_t *cut = fenced(whole, MAX_OF(size, MIN_STRUCT_SIZE));
    *cut = size;
    return cut;
}

static void short_init_args(void)
{
    struct host *host = rig_new(EVERYTHING)->host;
    for (uint32_t size = 0; size < sizeof host->args; size += size < MIN_STRUCT_SIZE ? 4 : 8) {
        expect_status_of(textf("init, with %u bytes of arguments,", size),
                         subject.plugin->init(cut_to(&host->args, size), &host->instance, NULL),
                         size < MIN_STRUCT_SIZE ? HT_ERROR_ARGUMENT : HT_OK);
        if (host->instance)
            host_stop(host);
    }
}

static void short_items(struct rig *rig)
{
    ht_item item = tool_item(0, "ls");
    expect_status_of("on_item, with a size of 4,",
                     subject.plugin->on_item(rig->host->instance, cut_to(&item, 4)),
                     HT_ERROR_ARGUMENT);
    size_t n_items = 0;
    for (uint32_t size = offsetof(ht_item, timestamp); size < sizeof item; size += 8) {
        item.seq = (int64_t)n_items++;
        expect_status_of(textf("on_item, with %u bytes of an item,", size),
                         subject.plugin->on_item(rig->host->instance, cut_to(&item, size)),
                         taken());
    }
    rig_expect_delivered(rig, n_items);
}

static void short_stats(struct host *host)
{
    const ht_plugin *plugin = subject.plugin;
    ht_stats stats = {0};
    expect_status(plugin->stats(host->instance, cut_to(&stats, 4)), HT_ERROR_ARGUMENT);
    for (uint32_t size = MIN_STRUCT_SIZE; size < sizeof stats; size += 8) {
        ht_stats *cut = cut_to(&stats, size);
        expect_status(plugin->stats(host->instance, cut), HT_OK);
        uint32_t n_signals = ((uint32_t *)cut)[1];
        expect_count("n_signals", n_signals, subject.signals.n);
    }

    /* Room for two signals at most, and only as far as their names. */
    struct short_signal {
        uint32_t size;
        uint32_t health;
        char name[32];
    } two[2] = {{.size = sizeof two[0]}};
    struct short_signal *signals = fenced(two, sizeof two);
    stats = (ht_stats){.size = sizeof stats, .signals = (void *)signals, .max_signals = 2};
    expect_status(plugin->stats(host->instance, &stats), HT_OK);
    for (size_t i = 0; i < MIN_OF(subject.signals.n, ARRAY_LEN(two)); i++)
        host_signal(host, signals[i].name);
}

static void short_structs(void)
{
    short_init_args();
    struct rig *rig = rig_start(EVERYTHING);
    short_items(rig);
    short_stats(rig->host);

    ht_instance *instance = rig->host->instance;
    rig->host->instance = NULL;
    ht_reload_args reload = {0};
    expect_status(subject.plugin->reload(instance, cut_to(&reload, 4), NULL), HT_ERROR_ARGUMENT);
    expect_status(subject.plugin->reload(instance, cut_to(&reload, 8), NULL), HT_OK);
    expect_status(subject.plugin->shutdown(instance, cut_to(&(ht_stats){0}, 8)), HT_OK);
}

/* A struct as a later host would pass it. To a plugin newer than this suite the extra bytes may
 * mean something, so it gets zeros. */
static void *grown(const void *ours, size_t size)
{
    char longer[4096];
    memset(longer, subject.plugin->abi_minor > HT_ABI_MINOR ? 0 : UNTOUCHED, sizeof longer);
    memcpy(longer, ours, size);
    return cut_to(longer, sizeof longer);
}

static void long_structs(void)
{
    const ht_plugin *plugin = subject.plugin;
    struct rig *rig = rig_new(EVERYTHING);
    struct host *host = rig->host;
    ht_item item = tool_item(0, "ls");
    ht_reload_args reload = {0};
    expect_status(plugin->init(grown(&host->args, sizeof host->args), &host->instance, NULL),
                  HT_OK);
    expect_status(plugin->reload(host->instance, grown(&reload, sizeof reload), NULL), HT_OK);
    expect_status(plugin->on_item(host->instance, grown(&item, sizeof item)), taken());
    rig_expect_delivered(rig, 1);

    struct {
        ht_signal_stats known;
        char later[64];
    } signals[HOST_MAX_SIGNALS] = {{.known.size = sizeof signals[0]}};
    ht_stats stats = {.signals = &signals[0].known, .max_signals = ARRAY_LEN(signals)};
    expect_status(plugin->stats(host->instance, grown(&stats, sizeof stats)), HT_OK);
    for (size_t i = 0; i < subject.signals.n; i++)
        expect_count("exported, read at the host's stride", signals[i].known.exported, 1);
}

static void unknown_kinds(void)
{
    struct rig *rig = rig_new(EVERYTHING);
    rig->host->args.flags = unknown_flag;
    expect_status_of("init, with an unknown flag,", host_init(rig->host), HT_OK);

    ht_item item = tool_item(0, "ls");
    item.flags = unknown_flag;
    expect_status_of("on_item, with an unknown flag,", host_offer(rig->host, item), taken());

    static const uint32_t kinds[] = {0, 0x10000 | HT_ITEM_TOOL, UINT32_MAX};
    for (size_t i = 0; i < ARRAY_LEN(kinds); i++) {
        item.kind = kinds[i];
        ht_status status = host_offer(rig->host, item);
        if (subject.exports || status != HT_WITHHELD)
            expect_status_of(textf("on_item, for kind %u,", item.kind), status, HT_IGNORED);
    }
    rig_expect_delivered(rig, 1);
}

/* Unterminated copies of strings, to be overwritten once the call has returned. */
struct loans {
    ht_str lent[32];
    size_t n_lent;
};

static ht_str lend(struct loans *loans, const char *text)
{
    MUST(loans->n_lent < ARRAY_LEN(loans->lent));
    return loans->lent[loans->n_lent++] = (ht_str){fenced(text, strlen(text)), strlen(text)};
}

static void reclaim(struct loans *loans)
{
    while (loans->n_lent) {
        ht_str text = loans->lent[--loans->n_lent];
        memset((char *)text.data, '~', text.len);
    }
}

static void borrowed_strings(void)
{
    struct rig *rig = rig_new(EVERYTHING);
    struct host *host = rig->host;
    struct loans loans = {0};
    host->args.config_path = lend(&loans, host->args.config_path.data);
    host->args.host_version = lend(&loans, HOST_VERSION);
    host->env[host->args.n_env++] = lend(&loans, "OTEL_EXPORTER_OTLP_HEADERS=x-tenant=blue-team");
    host_start(host);
    reclaim(&loans);
    expect_status(host_reload(host), HT_OK);

    enum {
        N_ITEMS = 20
    };
    for (int64_t seq = 0; seq < N_ITEMS; seq++) {
        ht_item item = tool_item(seq, "make test");
        ht_str target = ht_text("src/main.c");
        item.targets = &target;
        item.n_targets = 1;
        item.session_title = item.session_cwd = item.model = item.timestamp = ht_text("some text");
        ht_str *strings[] = {&item.harness,    &item.adapter,       &item.session_key,
                             &item.session_id, &item.session_title, &item.session_cwd,
                             &item.model,      &item.timestamp,     &item.name,
                             &item.text,       &item.action,        &target};
        for (size_t i = 0; i < ARRAY_LEN(strings); i++)
            *strings[i] = lend(&loans, strings[i]->data);
        expect_status(host_offer(host, item), taken());
        reclaim(&loans);
    }
    rig_expect_delivered(rig, N_ITEMS);
    ck_assert_msg(!rig_emitted(rig, "~~~~"), "a string was read after its call had returned");
}

static void exports_flag(void)
{
    struct rig *rig = rig_start(EVERYTHING);
    rig_send_tools(rig, 0, 3);
    rig_expect_delivered(rig, 3);
    host_stop(rig->host);
    if (!subject.exports)
        expect_count("connections", collector_n_connections(rig->collector), 0);
}

const struct test_case call_cases[] = {
    {"vtable", vtable, "the file loads, and gives one whole vtable with a name and a version"},
    {"versions", versions, "a host of another major is refused, and one of any minor is served"},
    {"error-buffer", error_buffer, "a message is cut to the caller's buffer, and terminated"},
    {"null-arguments", null_arguments, "NULL is refused where required, and taken where optional"},
    {"short-structs", short_structs, "nothing is read or written past an older host's struct"},
    {"long-structs", long_structs, "a newer host's extra members do no harm"},
    {"unknown-kinds", unknown_kinds, "a newer host's item kinds and flags are ignored"},
    {"borrowed-strings", borrowed_strings, "strings are unterminated, and gone after the call"},
    {"exports-flag", exports_flag, "the plugin exports if it says so, and only then"},
    {0},
};
