#include "state.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/sha256.h"
#include "shim/sources/source.h"

enum {
    NAME_BYTES = 8
};

/* Links to its folder are followed, so that two ways to name it are one configuration. A link to
 * the file itself is not, since some tools point it at a new file for each edit. */
static bool hash_config_path(const struct host *host, uint8_t digest[SHA256_SIZE])
{
    struct buf path = {}, folder = {};
    store_put_absolute(&path, host->config_path.data);
    buf_printf(&folder, "%.*s/", STR_ARG(path_parent(buf_str(&path))));
    char *real = buf_cstr(&folder) ? realpath(folder.data, nullptr) : nullptr;
    buf_set(&folder, real ? str_from(real) : path_parent(buf_str(&path)));
    buf_printf(&folder, "/%.*s", STR_ARG(path_name(buf_str(&path))));
    bool is_done = !path.failed && !folder.failed && sha256(buf_str(&folder), digest);
    free(real);
    buf_free(&folder);
    buf_free(&path);
    return is_done;
}

bool state_put_root(struct buf *out)
{
    return store_put_path(out, "XDG_STATE_HOME", "harness-telemetry") ||
           store_put_path(out, "HOME", ".local/state/harness-telemetry");
}

bool state_put_folder(struct buf *out, const struct host *host)
{
    uint8_t digest[SHA256_SIZE];
    if (!hash_config_path(host, digest) || !state_put_root(out))
        return false;
    buf_put_char(out, '/');
    buf_put_hex(out, digest, NAME_BYTES);
    return buf_cstr(out);
}
