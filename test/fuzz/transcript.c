/* Any input gives the same items, however it is cut. */
#include "digest.h"

#include "shim/sources/jsonl/decompress.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A reader may look for a session in the store, and this one is always empty. */
    setenv("CLAUDE_CONFIG_DIR", "/dev/null", 0);
    struct str input = {(const char *)data, size};
    uint64_t whole = digest_input(STR(""), input, SIZE_MAX);
    /* How much of a damaged archive comes out does depend on the pieces. */
    if (!zstd_has_magic(input) && whole != digest_input(STR(""), input, 1 + size % 61))
        abort();
    return 0;
}
