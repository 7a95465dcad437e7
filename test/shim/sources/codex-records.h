/* Codex's records, in the notation of rig.h. */
#pragma once

#include "rig.h"

#define RECORD(at, type, payload) "{" AT(at) ",'type':'" type "','payload':{" payload "}}\n"
#define HEADER_OF(at, id, members) \
    RECORD(at, "session_meta", "'id':'" id "'," AT(at) ",'cli_version':'1'," members)
#define HEADER HEADER_OF(00, "s", "'cwd':'/shop'")
#define PAGINATED HEADER_OF(00, "s", "'cwd':'/shop','history_mode':'paginated'")
#define CONTEXT(at, folder) RECORD(at, "turn_context", "'cwd':'" folder "','model':'m'")

#define EVENT(at, type, members) RECORD(at, "event_msg", "'type':'" type "'," members)
#define STARTED(at, turn) EVENT(at, "task_started", "'turn_id':'" turn "'")
#define COMPLETE(at) EVENT(at, "task_complete", "'last_agent_message':'okapi'")
#define TYPED(at, text) EVENT(at, "user_message", "'message':'" text "'")
#define TOKENS(at, total, last)                                                         \
    EVENT(at, "token_count",                                                            \
          "'info':{'total_token_usage':{'input_tokens':" #total "},'last_token_usage':" \
          "{'input_tokens':" #last ",'output_tokens':1}}")
/* As Codex writes an item, and as a migration does. */
#define ITEM(at, type, members) \
    EVENT(at, "item_completed", "'started_at_ms':0,'item':{'type':'" type "'," members "}")
#define MIGRATED(at, type, members) \
    EVENT(at, "item_completed", "'item':{'type':'" type "'," members "}")
#define TEXT(text) "'content':[{'type':'text','text':'" text "'}]"

#define RESPONSE(at, type, members) RECORD(at, "response_item", "'type':'" type "'," members)
#define TOLD(at, text) RESPONSE(at, "message", "'role':'user'," TEXT(text))
#define ANSWER(at) RESPONSE(at, "message", "'role':'assistant'," TEXT("okapi"))
#define CALL(at, id, name, arguments) \
    RESPONSE(at, "function_call",     \
             "'call_id':'" id "','name':'" name "','arguments':'{" arguments "}'")
#define COMMAND(at, id, command) CALL(at, id, "exec_command", "`cmd`:`" command "`")
#define CUSTOM(at, id, name, input) \
    RESPONSE(at, "custom_tool_call", "'call_id':'" id "','name':'" name "','input':'" input "'")
#define OUTPUT(at, id, text) \
    RESPONSE(at, "function_call_output", "'call_id':'" id "','output':'" text "'")
#define EXITED(at, id, code) OUTPUT(at, id, "Process exited with code " #code "\\nOutput:\\nokapi")
#define RUNNING(at, id, process) \
    OUTPUT(at, id, "Process running with session ID " #process "\\nOutput:")

#define TURN(at, id, text) STARTED(at, id) CONTEXT(at, "/shop") TOLD(at, text) TYPED(at, text)
