/* SHA-256, through the API that mbedTLS 2.28, 3 and 4 share. */
#pragma once

#include <stdint.h>

#include "str.h"

enum {
    SHA256_SIZE = 32
};

/* False only when mbedTLS cannot start. */
bool sha256(struct str text, uint8_t digest[SHA256_SIZE]);
