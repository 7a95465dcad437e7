#include "process.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "support.h"

size_t n_open_descriptors(void)
{
    glob_t found;
    MUST(glob("/proc/self/fd/*", 0, NULL, &found) == 0);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

int64_t process_status(const char *field)
{
    const char *label = textf("\n%s:", field);
    const char *line = strstr(scratch_read("/proc/self/status"), label);
    MUST(line);
    return strtoll(line + strlen(label), NULL, 10);
}

struct child child_start(const char *const argv[])
{
    int input[2], output[2];
    MUST(pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0);
    pid_t pid = fork();
    MUST(pid >= 0);
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        execvp(argv[0], (char *const *)argv);
        _exit(127);
    }
    close(input[0]);
    close(output[1]);
    return (struct child){pid, input[1], output[0]};
}

const char *child_read_line(struct child child)
{
    struct buf line = {0};
    char c = '\0';
    while (read(child.output, &c, 1) == 1 && c != '\n')
        buf_put_char(&line, c);
    const char *text = c ? textf("%.*s", STR_ARG(buf_str(&line))) : NULL;
    buf_free(&line);
    return text;
}

void child_stop(struct child child)
{
    close(child.input);
    close(child.output);
    kill(child.pid, SIGTERM);
    MUST(waitpid(child.pid, NULL, 0) == child.pid);
}

const char *output_of(const char *const argv[])
{
    struct child child = child_start(argv);
    const char *output = "";
    for (const char *line; (line = child_read_line(child));)
        output = textf("%s%s\n", output, line);
    child_stop(child);
    return output;
}

const char *inherited_descriptors(void)
{
    return output_of((const char *[]){"ls", "/proc/self/fd", NULL});
}
