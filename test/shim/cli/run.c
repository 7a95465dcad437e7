#include "run.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>

struct run run_new(const char *config)
{
    struct run run = {.home = scratch_dir()};
    scratch_write(run.home, "harness.toml", config);
    signal(SIGPIPE, SIG_IGN);
    return run;
}

const char *run_mkdir(const struct run *run, const char *name)
{
    const char *path = textf("%s/%s", run->home, name);
    MUST(mkdir(path, 0700) == 0);
    return path;
}

static int create(const struct run *run, const char *name)
{
    int fd = open(scratch_write(run->home, name, ""), O_WRONLY | O_CLOEXEC);
    MUST(fd >= 0);
    return fd;
}

void run_start(struct run *run, const char *const *args)
{
    const char *argv[16] = {getenv("CLI")};
    MUST(argv[0]);
    for (size_t i = 0; args[i]; i++)
        argv[i + 1] = args[i];

    /* The first of a name wins, so the test's own variable leads. */
    const char *env[16] = {run->variable ? run->variable : "LANG=C", textf("HOME=%s", run->home),
                           "HARNESS_CONFIG=harness.toml"};
    for (size_t i = 0, n = 3; environ[i] && n < ARRAY_LEN(env) - 1; i++)
        if (strstr(environ[i], "SAN_OPTIONS=") || strstr(environ[i], "LD_LIBRARY_PATH="))
            env[n++] = environ[i];

    int input[2];
    int out = create(run, "stdout");
    int err = create(run, "stderr");
    MUST(pipe2(input, O_CLOEXEC) == 0);
    MUST((run->pid = fork()) >= 0);
    if (run->pid == 0) {
        dup2(input[0], STDIN_FILENO);
        dup2(out, STDOUT_FILENO);
        dup2(run->terminal ? run->terminal : err, STDERR_FILENO);
        if (chdir(run->home) == 0)
            execve(argv[0], (char **)argv, (char **)env);
        _exit(127);
    }
    close(input[0]);
    close(out);
    close(err);
    run->input = input[1];
}

/* A program that has ended takes no more, and its exit status tells why. */
void run_send(struct run *run, const char *text)
{
    dprintf(run->input, "%s", text);
}

int run_wait(struct run *run)
{
    int status;
    MUST(waitpid(run->pid, &status, 0) == run->pid);
    ck_assert_msg(WIFEXITED(status), "killed by signal %d: %.2000s", WTERMSIG(status), ERR(run));
    ck_assert_msg(!strstr(ERR(run), "Sanitizer"), "%.2000s", ERR(run));
    return WEXITSTATUS(status);
}

int run_end(struct run *run)
{
    close(run->input);
    return run_wait(run);
}

int run_stop(struct run *run, int signal)
{
    MUST(kill(run->pid, signal) == 0);
    return run_wait(run);
}

const char *run_file(const struct run *run, const char *name)
{
    const char *text = scratch_read(textf("%s/%s", run->home, name));
    return text ? text : "";
}

int run_stat(const struct run *run, const char *pointer)
{
    json_object *number = json_at(parse_json(str_from(OUT(run))), pointer);
    ck_assert_msg(json_object_is_type(number, json_type_int), "no %s in %s", pointer, OUT(run));
    return json_object_get_int(number);
}

const char *run_owners(const struct run *run)
{
    const char *owners = "";
    json_object *lines = received_lines(textf("%s/events.jsonl", run->home));
    for (size_t i = 0; i < json_count(lines); i++)
        owners = textf("%s%s=%s ", owners, json_text(json_nth(lines, i), "/body"),
                       json_text(json_nth(lines, i), "/harness.name"));
    return owners;
}

size_t count(const char *text, const char *part)
{
    size_t n = 0;
    const char *end = text + strlen(text);
    for (const char *at = text; (at = memchr(at, *part, (size_t)(end - at))); at++)
        n += str_starts_with((struct str){at, (size_t)(end - at)}, str_from(part));
    return n;
}

const char *session_line(const char *name, const char *key, const char *agent, const char *cwd)
{
    return textf("{\"kind\":\"session\",%s\"session\":{\"key\":\"%s\",\"id\":\"%s\","
                 "\"harness\":\"%s\",\"cwd\":\"%s\"}}\n",
                 name ? textf("\"name\":\"%s\",", name) : "", key, key, agent, cwd);
}

const char *event_line(int seq, const char *summary)
{
    return textf("{\"kind\":\"event\",\"event\":{\"seq\":%d,\"ts\":\"2026-01-01T00:00:00Z\","
                 "\"tool\":\"Bash\",\"action\":\"exec\",\"summary\":\"%s\"}}\n",
                 seq, summary);
}

const char *worker_stream(int n_events, int summary_len)
{
    struct buf stream = {0};
    const char *summary = textf("%*s", summary_len, "make");
    buf_put(&stream, str_from(session_line("worker", "s", "codex", "/srv")));
    for (int seq = 0; seq < n_events; seq++)
        buf_put(&stream, str_from(event_line(seq, summary)));
    const char *text = textf("%s", buf_cstr(&stream));
    buf_free(&stream);
    return text;
}
