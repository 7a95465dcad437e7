#include "run.h"

#include <stdlib.h>

#include "scratch.h"
#include "wait.h"

int run_tests(const char *name, const TTest *const *tests)
{
    /* Begun here, the scratch tree is removed even after a test that crashes. */
    scratch_dir();

    TCase *group = tcase_create(name);
    tcase_set_timeout(group, 4.0 * PATIENCE / SECOND);
    for (; *tests; tests++)
        tcase_add_test(group, *tests);
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, group);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int n_failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return n_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
