/* Any bytes are redacted without a fault, and redacting the result changes nothing. */
#include <stdint.h>
#include <stdlib.h>

#include "redact/redact.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct redactor *redactor;
    if (!redactor && !((redactor = redactor_new()) && redactor_add_secret(redactor, "opal", 4)))
        abort();

    size_t len, len_again;
    const char *once = redact(redactor, size ? (const char *)data : "", size, &len);
    if (!once || redact(redactor, once, len, &len_again) != once || len_again != len)
        abort();
    return 0;
}
