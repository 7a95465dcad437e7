/* Nothing leaves without both a destination and a contributing harness. */
#include "../rig.h"

/* Offers a tool call that names its harness in its text, so that a leak can be traced. */
static void offer_as(struct rig *rig, const char *harness, ht_status expected)
{
    static int64_t seq;
    ht_item item = tool_item(seq++, textf("work of %s", harness));
    item.harness = item.session_key = ht_text(harness);
    expect_status_of(textf("on_item, for harness %s,", harness), host_offer(rig->host, item),
                     expected);
}

static void consent(void)
{
    for (int export_all = 0; export_all <= 1; export_all++) {
        struct rig *rig = rig_start(textf(
            EVERY_SIGNAL "%s%s%s%s", export_all ? EXPORT_ALL : "", harness_table("willing", "true"),
            harness_table("unwilling", "false"), harness_table("silent", NULL)));
        ht_status by_default = export_all ? HT_OK : HT_WITHHELD;
        offer_as(rig, "willing", HT_OK);
        offer_as(rig, "unwilling", HT_WITHHELD);
        offer_as(rig, "silent", by_default);
        offer_as(rig, "undefined", by_default);
        offer_as(rig, "Willing", by_default);
        rig_expect_delivered(rig, export_all ? 4 : 1);
        host_stop(rig->host);
        ck_assert_msg(!rig_emitted(rig, "unwilling"), "a harness that opted out was exported");
    }
}

static void host_opt_out(void)
{
    struct rig *rig = rig_start(textf(EVERYTHING "%s", harness_table("worker", "true")));
    ht_item item = tool_item(0, "ls");
    item.flags = HT_ITEM_OPT_OUT;
    expect_status(host_offer(rig->host, item), HT_WITHHELD);
    rig_expect_delivered(rig, 0);
}

static void project_consent(void)
{
    struct rig *rig = rig_new(EVERYTHING);
    host_add_project(
        rig->host, "shop",
        textf("%s%s", harness_table("build", NULL), harness_table("payroll", "false")));
    host_start(rig->host);
    offer_as(rig, "shop/build", HT_OK);
    offer_as(rig, "shop/payroll", HT_WITHHELD);
    offer_as(rig, "unseen/build", HT_WITHHELD);

    host_add_project(rig->host, "clone", harness_table("eager", "true"));
    /* ABI 1.0 allowed this reload to fail. */
    ht_status status = host_reload(rig->host);
    if (subject.plugin->abi_minor > 0 || status != HT_ERROR_CONFIG)
        expect_status_of("reload, with a project that opts itself in,", status, HT_OK);
    offer_as(rig, "clone/eager", HT_WITHHELD);

    rig->host->args.n_project_files = 0;
    expect_status(host_reload(rig->host), HT_OK);
    offer_as(rig, "shop/build", HT_WITHHELD);
    rig_expect_delivered(rig, 1);
}

static void reload_consent(void)
{
    struct rig *rig = rig_start(textf(EVERY_SIGNAL "%s", harness_table("early", "true")));
    offer_as(rig, "early", HT_OK);
    offer_as(rig, "late", HT_WITHHELD);

    rig_configure(rig, textf(EVERY_SIGNAL "%s%s", harness_table("early", "false"),
                             harness_table("late", "true")));
    expect_status(host_reload(rig->host), HT_OK);
    offer_as(rig, "early", HT_WITHHELD);
    offer_as(rig, "late", HT_OK);

    rig_configure(rig, textf(EVERY_SIGNAL "%s[broken\n", harness_table("early", "true")));
    expect_status_of("reload, of a broken file,", host_reload(rig->host), HT_ERROR_CONFIG);
    offer_as(rig, "early", HT_WITHHELD);
    offer_as(rig, "late", HT_OK);

    /* export_all is part of [telemetry], so it waits for a restart. */
    rig_configure(rig, EVERYTHING);
    expect_status(host_reload(rig->host), HT_OK);
    offer_as(rig, "early", HT_WITHHELD);
    rig_expect_delivered(rig, 3);
}

static void declared_harnesses(void)
{
    ht_declared_harness declared[] = {
        {ht_text("shop/build"), 0},
        {ht_text("shop/payroll"), HT_DECLARED_OPT_OUT},
        {ht_text("willing"), HT_DECLARED_OPT_OUT},
        {ht_text("unwilling"), 0},
    };
    for (int export_all = 0; export_all <= 1; export_all++) {
        struct rig *rig =
            rig_new(textf(EVERY_SIGNAL "%s%s%s", export_all ? EXPORT_ALL : "",
                          harness_table("willing", "true"), harness_table("unwilling", "false")));
        rig->host->args.declared = declared;
        rig->host->args.n_declared = ARRAY_LEN(declared);
        host_start(rig->host);
        offer_as(rig, "willing", HT_WITHHELD);
        offer_as(rig, "unwilling", HT_WITHHELD);
        offer_as(rig, "shop/build", export_all ? HT_OK : HT_WITHHELD);
        offer_as(rig, "shop/payroll", HT_WITHHELD);
        offer_as(rig, "shop/undeclared", HT_WITHHELD);

        /* A reload's list replaces the first. */
        rig->host->args.declared = &declared[1];
        rig->host->args.n_declared = 1;
        expect_status(host_reload(rig->host), HT_OK);
        offer_as(rig, "willing", HT_OK);
        offer_as(rig, "shop/build", HT_WITHHELD);
        offer_as(rig, "shop/payroll", HT_WITHHELD);
        rig_expect_delivered(rig, export_all ? 2 : 1);
    }
}

static size_t n_failed_projects;

static void note_failed_project(uintptr_t, const ht_harness *harness)
{
    n_failed_projects +=
        str_equal((struct str){harness->name.data, harness->name.len}, STR("shop/")) &&
        harness->opt == HT_OPT_OUT && harness->problem.len;
}

static void failed_project(void)
{
    struct rig *rig = rig_new(EVERYTHING);
    struct host *host = rig->host;
    const char *shop = host_add_project(host, "shop", "[harness.build]\n[broken\n");
    host_add_project(host, "lab", harness_table("build", NULL));
    host->args.declared = &(ht_declared_harness){.name = ht_text("shop/declared")};
    host->args.n_declared = 1;
    host->args.report_harness = note_failed_project;
    expect_status_of("init, with a wrong project file,", host_init(host), HT_OK);
    offer_as(rig, "shop/build", HT_WITHHELD);
    offer_as(rig, "shop/declared", HT_WITHHELD);
    offer_as(rig, "lab/build", HT_OK);

    MUST(unlink(shop) == 0);
    rig_configure(rig, textf(EVERYTHING "%s", harness_table("payroll", "false")));
    expect_status_of("reload, with a missing project file,", host_reload(host), HT_OK);
    offer_as(rig, "shop/declared", HT_WITHHELD);
    offer_as(rig, "payroll", HT_WITHHELD);
    expect_count("reports of \"shop/\", opted out and with its problem", n_failed_projects, 2);
    rig_expect_delivered(rig, 1);
}

const struct test_case consent_cases[] = {
    {"consent", consent, "a harness's own word beats export_all, and withholding is no loss"},
    {"host-opt-out", host_opt_out, "an item that the host opts out is withheld"},
    {"project-consent", project_consent,
     "a project may opt out but not in, and an unseen one is out"},
    {"reload-consent", reload_consent, "a reload governs the next item, and a failed one nothing"},
    {0},
};

const struct test_case project_cases[] = {
    {"declared-harnesses", declared_harnesses,
     "a declaration makes a harness known or opts it out, and never in"},
    {"failed-project", failed_project,
     "a wrong or missing project file withholds its project, and fails nothing"},
    {0},
};
