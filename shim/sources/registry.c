#include "source.h"

/* A record goes to the first source that recognises it, so the least particular come last. */
#define SOURCES(X) \
    X(item_stream) \
    X(copilot)     \
    X(gemini)      \
    X(crush)       \
    X(opencode)    \
    X(codex)       \
    X(pi)          \
    X(claude_code)

#define DECLARE(name) extern const struct source source_##name;
#define LIST(name) &source_##name,

SOURCES(DECLARE)
const struct source *const sources[] = {SOURCES(LIST) NULL};
