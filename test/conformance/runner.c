#include "runner.h"

#include <stdlib.h>
#include <sys/wait.h>

#include "rig.h"

/* Cases run side by side, so this bounds the whole suite, however the plugin hangs. It outlasts
 * PATIENCE, whose message says more. */
enum {
    TIME_LIMIT_SECONDS = PATIENCE / SECOND + 3
};

/* A test of Check's takes no arguments. */
static struct trial *current;
static const char *current_plugin;

static void conclude(struct trial *trial, enum outcome outcome, const char *detail)
{
    trial->outcome = outcome;
    snprintf(trial->detail, sizeof trial->detail, "%s", detail);
}

/* NULL when the case applies. */
static const char *reason_to_skip(const struct trial *trial)
{
    if (subject.plugin->abi_minor < trial->abi_minor)
        return textf("the plugin speaks ABI %d.%d", HT_ABI_MAJOR, subject.plugin->abi_minor);
    if (trial->audience >= FOR_EXPORTERS && !subject.exports)
        return "the plugin says that it exports nothing";
    if (trial->audience >= FOR_STANDARD && !subject.is_standard)
        return "the plugin exports elsewhere: it lacks logs, traces or events_file";
    return NULL;
}

START_TEST(run_current)
{
    /* A plugin that reads the environment must find no real endpoint or proxy in it. */
    clearenv();
    subject_load(current_plugin, &current->signals);
    const char *reason = reason_to_skip(current);
    if (reason)
        conclude(current, OUTCOME_SKIP, reason);
    else
        current->test_case->run();
    current->signals = subject.signals;
    rig_free_all();
    current->returned = true;
}
END_TEST

static void judge(struct trial *trial, TestResult *result)
{
    const char *message = tr_msg(result);
    if (tr_rtype(result) == CK_FAILURE)
        conclude(trial, OUTCOME_FAIL, message);
    else if (tr_rtype(result) == CK_ERROR && strstr(message, "timeout expired"))
        conclude(trial, OUTCOME_FAIL, "the case ran out of time, waiting for the plugin");
    else if (tr_rtype(result) == CK_ERROR)
        conclude(trial, OUTCOME_CRASH, message);
    else if (!trial->returned) /* Check takes exit(0) for a pass */
        conclude(trial, OUTCOME_CRASH, "the plugin ended the process");
    else if (trial->outcome != OUTCOME_SKIP)
        conclude(trial, OUTCOME_PASS, "");
}

static void supervise(struct trial *trial)
{
    const char *name = trial->test_case->name;
    TCase *timed = tcase_create(name);
    tcase_set_timeout(timed, TIME_LIMIT_SECONDS);
    tcase_add_test(timed, run_current);
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, timed);

    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_FORK);
    check_set_max_msg_size(2 * BUFSIZ);
    srunner_run(runner, name, name, CK_SILENT);
    if (srunner_ntests_run(runner) == 1) {
        TestResult **results = srunner_results(runner);
        judge(trial, results[0]);
        free(results);
    }
    srunner_free(runner);
}

void trial_start(struct trial *trial, const char *plugin_path)
{
    conclude(trial, OUTCOME_CRASH, "the case left no result");
    fflush(NULL);
    pid_t worker = fork();
    MUST(worker >= 0);
    if (worker == 0) {
        current = trial;
        current_plugin = plugin_path;
        supervise(trial);
        exit(EXIT_SUCCESS);
    }
    trial->worker = worker;
}

void trial_wait(struct trial *trial)
{
    MUST(waitpid(trial->worker, NULL, 0) == trial->worker);
}
