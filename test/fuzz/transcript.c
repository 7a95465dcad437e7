/* Any input gives the same items, however it is cut. */
#include "digest.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str input = {(const char *)data, size};
    if (digest_input(STR(""), input, SIZE_MAX) != digest_input(STR(""), input, 1 + size % 61))
        abort();
    return 0;
}
