#include "sha256.h"

#include <mbedtls/md.h>
#include <mbedtls/version.h>

#if MBEDTLS_VERSION_MAJOR >= 4
#include <psa/crypto.h>
#include <pthread.h>

static void start_psa(void)
{
    /* A failure shows in mbedtls_md. */
    (void)psa_crypto_init();
}
#endif

bool sha256(struct str text, uint8_t digest[SHA256_SIZE])
{
#if MBEDTLS_VERSION_MAJOR >= 4
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_psa);
#endif
    return mbedtls_md(mbedtls_md_info_from_type(MBEDTLS_MD_SHA256), (const uint8_t *)text.data,
                      text.len, digest) == 0;
}
