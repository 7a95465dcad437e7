/* A Crush database in a project of its own, and the parts of its messages. */
#pragma once

#include <stdlib.h>
#include <sys/stat.h>

#include "rig.h"
#include "stores.h"

/* clang-format off */
#define PART(type, data) "{'type':'" type "','data':{" data "}}"
#define TEXT(text) PART("text", "'text':'" text "'")
#define CALL(id, name, input) \
    PART("tool_call", "'id':'" id "','name':'" name "','input':'" input "','finished':true")
#define BASH(id, command) CALL(id, "bash", "{`command`:`" command "`}")
#define RESULT(id, content) PART("tool_result", "'tool_call_id':'" id "','content':'" content "'")
#define RESULT_WITH(id, content, metadata) \
    PART("tool_result", "'tool_call_id':'" id "','content':'" content "','metadata':'{" metadata "}'")
#define FINISH(reason, seconds) PART("finish", "'reason':'" reason "','time':17672256" #seconds)
/* clang-format on */

static const char *home, *path;
static sqlite3 *db;
static struct seen_items items;

/* Its project is /p. */
static inline void start(unsigned shows)
{
    home = scratch_dir();
    setenv("CRUSH_GLOBAL_DATA", home, 1);
    const char *folder = textf("%s/odd?#%%41", home);
    MUST(mkdir(folder, 0700) == 0);
    write_records(home, "projects.json",
                  textf("{'projects':[{'path':'/p','data_dir':'%s'}]}", folder));
    path = textf("%s/crush.db", folder);
    db = store_create(path, crush_tables);
    crush_put_session(db, "s", nullptr, T0);
    collect_into(&items, shows);
}

static inline void stop(struct input *input)
{
    input_free(input);
    collect_end(&items);
    sqlite3_close(db);
}

static inline void put_in(const char *session, const char *id, const char *role, int seconds,
                          const char *parts)
{
    crush_put_message(db, session, id, role, T0 + seconds, json(textf("[%s]", parts)));
}

static inline void put(const char *id, const char *role, int seconds, const char *parts)
{
    put_in("s", id, role, seconds, parts);
}

static inline struct input *follow_from(int64_t from)
{
    return input_new(&items.workspace, &items.output,
                     &(struct input_options){.name = path, .is_followed = true, .from = from});
}

static inline const char *news(struct input *input)
{
    ck_assert_int_eq(read_on(input), READ_IDLE);
    return take(&items);
}

static inline const char *exported(void)
{
    return items_at(items.shows, path);
}
