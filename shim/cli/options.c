#include "options.h"

#include <getopt.h>
#include <stdlib.h>

#include "base/duration.h"
#include "print/say.h"

#define SEE_HELP "; see harness-telemetry --help"

const char options_help[] =
    "Exports what coding agents do, as OTLP logs, OTLP traces or JSON Lines.\n"
    "\n"
    "Usage:\n"
    "  harness-telemetry export [OPTION]... [INPUT]...     export past work\n"
    "  harness-telemetry watch [OPTION]... [STORE_DIR]...  export new work as it happens\n"
    "  harness-telemetry doctor [OPTION]... [FOLDER]...    show what goes where, and why\n"
    "  harness-telemetry redact [-z]                       mask secrets, stdin to stdout\n"
    "  harness-telemetry --help | --version\n"
    "\n"
    "An INPUT is a transcript (a session that an agent has saved), a folder of them, or an\n"
    "item stream. With none, or with -, export reads standard input. A STORE_DIR is a folder\n"
    "of transcripts, by default each agent's own.\n"
    "Given a FOLDER, doctor says whether work that is done there would leave.\n"
    "A harness is a name in the configuration for an agent's work in one folder. Work is\n"
    "withheld unless its harness is opted in.\n"
    "\n"
    "export, watch and doctor:\n"
    "  --config FILE        default: $HARNESS_CONFIG, else harness/harness.toml under\n"
    "                       $XDG_CONFIG_HOME or ~/.config\n"
    "  --project FILE       a project's harness.toml; may be repeated\n"
    "  --plugin SO          default: the installed harness_telemetry.so\n"
    "  --harness NAME       the harness for sessions that no other claims\n"
    "export and watch:\n"
    "  --since DURATION     how far back to go, such as 90m or 24h. Without it, export takes\n"
    "                       all, and watch goes on from where it stopped\n"
    "  --host-version TEXT  exported as service.version\n"
    "  --stats FORMAT       of the closing stats: text (default), json or prometheus\n"
    "  --metrics-file FILE  keep a Prometheus textfile current\n"
    "export:\n"
    "  --live               serve a daemon's pipe: outlast outages, reload on SIGHUP\n"
    "doctor:\n"
    "  --json               print JSON in place of the tables\n"
    "redact:\n"
    "  -z                   take each NUL-separated string on its own\n"
    "\n"
    "Exit status: 0 if nothing was lost, 1 if something was lost or not read, 2 for wrong\n"
    "usage or configuration. See also man harness-telemetry.\n";

static const struct option long_options[] = {
    {"config", required_argument, NULL, 'c'},
    {"project", required_argument, NULL, 'p'},
    {"plugin", required_argument, NULL, 'P'},
    {"harness", required_argument, NULL, 'n'},
    {"stats", required_argument, NULL, 's'},
    {"metrics-file", required_argument, NULL, 'm'},
    {"live", no_argument, NULL, 'l'},
    {"since", required_argument, NULL, 'S'},
    {"json", no_argument, NULL, 'j'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {"host-version", required_argument, NULL, 'H'},
    {0},
};

static const struct syntax {
    const char *name;
    const char *options; /* the letters above */
    enum command command;
    bool has_operands;
} commands[] = {
    {"export", "cpPnsmlSH", COMMAND_EXPORT, true},
    {"watch", "cpPnsmlSH", COMMAND_WATCH, true},
    {"doctor", "cpPjn", COMMAND_DOCTOR, true},
    {"redact", "z", COMMAND_REDACT, false},
    {"help", "", COMMAND_HELP, true},
};

static const char *option_name(int letter)
{
    for (const struct option *option = long_options; option->name; option++)
        if (option->val == letter)
            return option->name;
    return NULL;
}

static bool take_stats_format(struct options *options, const char *name)
{
    static const char *const names[] = {
        [STATS_TEXT] = "text",
        [STATS_JSON] = "json",
        [STATS_PROMETHEUS] = "prometheus",
    };
    for (size_t format = 0; format < ARRAY_LEN(names); format++) {
        if (strcmp(name, names[format]) == 0) {
            options->stats = format;
            return true;
        }
    }
    return complain("--stats takes text, json or prometheus, not \"%s\"", name);
}

static bool take_value(struct options *options, int letter, const char *value)
{
    /* An unset shell variable must not quietly turn into the default. */
    if (!*value)
        return complain("--%s is empty", option_name(letter));

    switch (letter) {
    case 'c':
        options->config = value;
        return true;
    case 'p':
        options->projects[options->n_projects++] = value;
        return true;
    case 'P':
        options->plugin = value;
        return true;
    case 'n':
        options->harness = value;
        return true;
    case 'm':
        options->metrics_file = value;
        return true;
    case 's':
        return take_stats_format(options, value);
    case 'H':
        options->host_version = value;
        return true;
    default:
        options->has_since = true;
        return (duration_parse(str_from(value), &options->since) && options->since >= 0) ||
               complain("--since takes a duration such as 90m or 24h, not \"%s\"", value);
    }
}

/* `word` is the argument that getopt has just passed. */
static bool take_option(struct options *options, int letter, const char *word)
{
    switch (letter) {
    case 'l':
        return options->live = true;
    case 'j':
        return options->json = true;
    case 'z':
        return options->nul_separated = true;
    case ':':
        return complain("%s needs a value" SEE_HELP, word);
    case '?':
        if (optopt && !str_starts_with(str_from(word), STR("--")))
            return complain("unknown option -%c" SEE_HELP, optopt);
        return complain("unknown option %s" SEE_HELP, word);
    default:
        return take_value(options, letter, optarg);
    }
}

/* `given` has the letters of the options that were used. */
static bool take_command(struct options *options, const char *given, char **words)
{
    if (!*words)
        return complain("name a command: export, watch, doctor or redact" SEE_HELP);
    const struct syntax *syntax = commands;
    while (strcmp(syntax->name, *words) != 0)
        if (++syntax == commands + ARRAY_LEN(commands))
            return complain("unknown command \"%s\"" SEE_HELP, *words);

    char stray = given[strspn(given, syntax->options)];
    if (stray)
        return complain("%s has no option -%s%s" SEE_HELP, syntax->name, stray == 'z' ? "z" : "-",
                        stray == 'z' ? "" : option_name(stray));
    if (words[1] && !syntax->has_operands)
        return complain("%s takes no argument, but was given \"%s\"" SEE_HELP, syntax->name,
                        words[1]);

    options->command = syntax->command;
    options->live |= syntax->command == COMMAND_WATCH;
    options->operands = (const char *const *)words + 1;
    while (options->operands[options->n_operands])
        options->n_operands++;
    return true;
}

bool options_parse(struct options *options, int argc, char **argv)
{
    *options = (struct options){.projects = calloc(argc + 1, sizeof *options->projects)};
    if (!options->projects)
        return complain("out of memory");

    char given[ARRAY_LEN(long_options) + 1] = "";
    for (int letter; (letter = getopt_long(argc, argv, ":hz", long_options, NULL)) != -1;) {
        if (letter == 'h' || letter == 'V') {
            options->command = letter == 'h' ? COMMAND_HELP : COMMAND_VERSION;
            return true;
        }
        if (!take_option(options, letter, argv[optind - 1]))
            return false;
        if (!strchr(given, letter))
            given[strlen(given)] = (char)letter;
    }
    return take_command(options, given, argv + optind);
}

void options_deinit(struct options *options)
{
    free(options->projects);
}
