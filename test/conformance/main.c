/* harness-telemetry-conformance: holds any plugin to the ABI, and through the ABI alone. */
#include <getopt.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "rig.h"

#define PROGRAM "harness-telemetry-conformance"

enum {
    EXIT_USAGE = 2,
    MAX_CASES = 128,
    NAME_WIDTH = 22
};

static const char usage[] = "usage: " PROGRAM " [--list] [--case NAME]... PLUGIN.so\n";
static const char help[] =
    "\nTests a plugin against the harness telemetry ABI, with collectors of its own on "
    "loopback.\n\n"
    "  --list       show each case and its reason, and run nothing\n"
    "  --case NAME  run only this case\n\n"
    "Exit status: 0 when no case failed or crashed, 1 when one did, 2 for bad usage.\n";

static const struct {
    const struct test_case *cases;
    enum audience audience;
    uint16_t abi_minor;
} groups[] = {
    {call_cases, FOR_ALL, 0},
    {thread_cases, FOR_ALL, 0},
    {guest_cases, FOR_ALL, 0},
    {consent_cases, FOR_EXPORTERS, 0},
    {project_cases, FOR_EXPORTERS, 1},
    {acknowledgement_cases, FOR_EXPORTERS, 1},
    {setting_cases, FOR_STANDARD, 0},
    {secrecy_cases, FOR_STANDARD, 0},
    {rotation_cases, FOR_STANDARD, 1},
    {field_cases, FOR_STANDARD, 0},
    {key_cases, FOR_STANDARD, 1},
    {delivery_cases, FOR_STANDARD, 0},
    {accounting_cases, FOR_STANDARD, 0},
    {backlog_cases, FOR_STANDARD, 1},
};

struct plan {
    struct trial survey;
    struct trial trials[MAX_CASES];
    size_t n_trials;
};

/* Adds the case of this name, or every case for NULL. Returns whether there was one. */
static bool plan_add(struct plan *plan, const char *name)
{
    size_t n_before = plan->n_trials;
    for (size_t g = 0; g < ARRAY_LEN(groups); g++) {
        for (const struct test_case *each = groups[g].cases; each->name; each++) {
            if (name && strcmp(name, each->name) != 0)
                continue;
            MUST(plan->n_trials < MAX_CASES);
            plan->trials[plan->n_trials++] = (struct trial){
                .test_case = each,
                .audience = groups[g].audience,
                .abi_minor = groups[g].abi_minor,
            };
        }
    }
    return plan->n_trials > n_before;
}

static void list(const struct plan *plan)
{
    static const char *const audiences[] = {"all", "exporters", "standard"};
    for (const struct trial *trial = plan->trials; trial < plan->trials + plan->n_trials; trial++)
        printf("%-*s %-9s %d.%d  %s\n", NAME_WIDTH, trial->test_case->name,
               audiences[trial->audience], HT_ABI_MAJOR, trial->abi_minor,
               trial->test_case->reason);
}

/* A detail may quote the plugin, whose bytes must not reach the terminal as controls. */
static void print_detail(const char *text)
{
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        printf(*c >= ' ' && *c <= '~' ? "%c" : "\\x%02x", *c);
    putchar('\n');
}

static void report(const struct trial *trial)
{
    static const char *const labels[N_OUTCOMES] = {"PASS", "FAIL", "CRASH", "SKIP"};
    const struct test_case *test_case = trial->test_case;
    printf("%-5s %-*s %s\n", labels[trial->outcome], NAME_WIDTH, test_case->name,
           trial->outcome == OUTCOME_SKIP ? trial->detail : test_case->reason);
    if (trial->outcome == OUTCOME_FAIL || trial->outcome == OUTCOME_CRASH) {
        printf("%6s", "");
        print_detail(trial->detail);
    }
    fflush(stdout);
}

/* Runs trials side by side, since they mostly wait, and reports them in order. */
static void run_together(struct trial *trials, size_t n_trials, const char *plugin_path,
                         size_t counts[N_OUTCOMES])
{
    for (size_t i = 0; i < n_trials; i++)
        trial_start(&trials[i], plugin_path);
    for (size_t i = 0; i < n_trials; i++) {
        trial_wait(&trials[i]);
        report(&trials[i]);
        counts[trials[i].outcome]++;
    }
}

/* Learns the plugin's signals, in a process of its own so that it leaves no trace in any case. A
 * plugin that fails this is taken to have the standard ones, and the cases say what is wrong. */
static void survey(struct plan *plan, const char *plugin_path)
{
    static const struct test_case survey_case = {"survey", subject_survey, ""};
    plan->survey = (struct trial){.test_case = &survey_case, .signals = standard_signals};
    trial_start(&plan->survey, plugin_path);
    trial_wait(&plan->survey);
    for (size_t i = 0; i < plan->n_trials; i++)
        plan->trials[i].signals = plan->survey.signals;
}

static int run(struct plan *plan, const char *plugin_path)
{
    survey(plan, plugin_path);

    /* The first case of all goes alone: if the file does not load, the rest would only say so. */
    size_t n_alone = plan->trials[0].test_case == &call_cases[0];
    size_t counts[N_OUTCOMES] = {0};
    run_together(plan->trials, n_alone, plugin_path, counts);
    if (counts[OUTCOME_PASS] == n_alone)
        run_together(plan->trials + n_alone, plan->n_trials - n_alone, plugin_path, counts);
    else
        counts[OUTCOME_SKIP] = plan->n_trials - n_alone;

    printf("\n%zu passed, %zu failed, %zu crashed, %zu skipped\n", counts[OUTCOME_PASS],
           counts[OUTCOME_FAIL], counts[OUTCOME_CRASH], counts[OUTCOME_SKIP]);
    return counts[OUTCOME_FAIL] || counts[OUTCOME_CRASH] ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    static const struct option flags[] = {
        {"list", no_argument, NULL, 'l'},
        {"case", required_argument, NULL, 'c'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},
        {0},
    };
    struct plan *plan =
        mmap(NULL, sizeof *plan, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    MUST(plan != MAP_FAILED);

    bool only_list = false;
    for (int flag; (flag = getopt_long(argc, argv, "h", flags, NULL)) != -1;) {
        switch (flag) {
        case 'l':
            only_list = true;
            break;
        case 'c':
            if (plan_add(plan, optarg))
                break;
            fprintf(stderr, PROGRAM ": no case is named \"%s\"; --list shows them\n", optarg);
            return EXIT_USAGE;
        case 'h':
            printf("%s%s", usage, help);
            return EXIT_SUCCESS;
        case 'v':
            printf(PROGRAM " " PROJECT_VERSION " (ABI %d.%d)\n", HT_ABI_MAJOR, HT_ABI_MINOR);
            return EXIT_SUCCESS;
        default:
            fputs(usage, stderr);
            return EXIT_USAGE;
        }
    }
    if (plan->n_trials == 0)
        plan_add(plan, NULL);

    if (only_list) {
        list(plan);
        return EXIT_SUCCESS;
    }
    if (argc - optind != 1) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    /* Begun here, the scratch tree is removed even after a case that crashes. */
    scratch_dir();
    return run(plan, argv[optind]);
}
