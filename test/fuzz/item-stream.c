/* Whatever follows a session line. */
#include "digest.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    digest_input(STR("{\"kind\":\"session\",\"session\":{\"key\":\"k\"}}\n"),
                 (struct str){(const char *)data, size}, SIZE_MAX);
    return 0;
}
