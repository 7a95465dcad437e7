#include "plugin/config/ignored.h"

struct noted {
    struct table_entry entry;
    enum use from_host, from_file;
};

static const char *const reasons[USE_TAKEN + 1] = {
    [USE_UNKNOWN] = "this exporter does not read it",
    [USE_NOT_NEEDED] = "no enabled signal needs it",
    [USE_NOT_FROM_FILE] = "it is read only from the host's environment",
    [USE_OVERRIDDEN] = "another variable takes precedence",
    [USE_INVALID] = "its value is not valid",
    [USE_PROTOCOL] = "protocol in [telemetry] decides",
};

void uses_note(struct load *load, struct table *uses, struct str name, enum source source,
               enum use use)
{
    struct noted *noted = load_entry(load, uses, name, sizeof *noted);
    if (noted) {
        enum use *so_far = source == SOURCE_ENV ? &noted->from_host : &noted->from_file;
        *so_far = MAX_OF(*so_far, use);
    }
}

const struct ignored_variable *uses_list_ignored(struct load *load, const struct table *uses)
{
    struct ignored_variable *list = load_alloc(load, (uses->n_entries + 1) * sizeof *list);
    struct ignored_variable *next = list;
    TABLE_FOR_EACH (noted, noted, uses) {
        bool is_hosts = reasons[noted->from_host];
        const char *reason = reasons[is_hosts ? noted->from_host : noted->from_file];
        if (list && reason)
            *next++ = (struct ignored_variable){load_show(load, noted->entry.key), reason,
                                                is_hosts ? SOURCE_ENV : SOURCE_ENV_FILE};
    }
    return list;
}
