/* Where each agent keeps its transcripts. */
#include "follow.h"

#include "shim/transcript/crush-store.h"
#include "shim/transcript/path.h"

static const struct {
    const char *agent;
    const char *variable; /* names the agent's own folder */
    const char *below;
    const char *below_home;
} stores[] = {
    {"claude-code", "CLAUDE_CONFIG_DIR", "projects", ".claude/projects"},
    {"codex", "CODEX_HOME", "sessions", ".codex/sessions"},
    {"pi", "PI_CODING_AGENT_DIR", "sessions", ".pi/agent/sessions"},
};

void follow_list_stores(void (*visit)(void *context, const char *agent, const char *path),
                        void *context)
{
    struct buf path = {0};
    for (size_t i = 0; i < ARRAY_LEN(stores); i++) {
        if (!path_put_from_env(&path, stores[i].variable, stores[i].below))
            path_put_from_env(&path, "HOME", stores[i].below_home);
        if (path.len && buf_cstr(&path))
            visit(context, stores[i].agent, path.data);
        buf_clear(&path);
    }
    crush_put_data_dir(&path);
    if (path.len && buf_cstr(&path))
        visit(context, "crush", path.data);
    buf_free(&path);
}
