/* Claude Code's records, in the rig's notation. `more` is further members, each after a comma. */
#pragma once

#include "rig.h"

#define TEXT(text) "{'type':'text','text':'" text "'}"
#define CALL(id, name, input) \
    "{'type':'tool_use','id':'" id "','name':'" name "','input':{" input "}}"
#define BASH(id, command) CALL(id, "Bash", "'command':'" command "'")
#define OUTPUT(id, text, more) \
    "{'type':'tool_result','tool_use_id':'" id "','content':'" text "'" more "}"
#define FAILED ",'is_error':true"

/* Of members with the same name the last counts, so `more` can replace these. */
#define RECORD(at, type, more) \
    "{'type':'" type "','sessionId':'s','cwd':'/p','uuid':'u" #at "'," AT(at) more "}\n"
#define USER(at, content, more) RECORD(at, "user", ",'message':{'content':" content "}" more)
#define PROMPT(at, text, more) USER(at, "'" text "'", more)
#define RESULT(at, id, more) USER(at, "[" OUTPUT(id, "okapi", "") "]", more)
#define MESSAGE(at, members, more) \
    RECORD(at, "assistant", ",'message':{'model':'m'," members "}" more)
#define ASSISTANT(at, blocks, more) MESSAGE(at, "'id':'r" #at "','content':[" blocks "]", more)
#define ANSWER(at, more) \
    MESSAGE(at, "'id':'r" #at "','stop_reason':'end_turn','content':[" TEXT("okapi") "]", more)
#define SYSTEM(at, subtype, more) RECORD(at, "system", ",'subtype':'" subtype "'" more)
#define ATTACHMENT(at, members) RECORD(at, "attachment", ",'attachment':{" members "}")
#define IN(folder) ",'cwd':'" folder "'"
#define OF(agent) ",'isSidechain':true,'agentId':'" agent "'"
