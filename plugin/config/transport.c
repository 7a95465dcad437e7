#include "plugin/config/transport.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "plugin/config/path.h"
#include "plugin/config/secrets.h"

/* A file that cannot be read would fail every request, so it is refused now. */
static bool resolve_pem(struct load *load, struct env *env, const char *infix, const char *setting,
                        const char **path)
{
    struct variable variable = env_candidates(load, env, infix, setting).variables[0];
    if (!variable.name)
        return true;
    env_note(load, env, variable, USE_TAKEN);
    *path = path_from_host(load, variable.value);
    if (!*path)
        return false;
    /* The path is not repeated: it is a common mistake to give the key itself. */
    return faccessat(AT_FDCWD, *path, R_OK, AT_EACCESS) == 0 ||
           load_fail(load, NOWHERE, "%s must be the path of a readable PEM file: %s", variable.name,
                     load_strerror(load, errno));
}

bool transport_resolve_tls(struct load *load, struct env *env, struct otlp_signal *signal)
{
    struct otlp_options *options = &signal->options;
    if (!resolve_pem(load, env, signal->sink->otlp_infix, "CERTIFICATE", &options->certificate) ||
        !resolve_pem(load, env, signal->sink->otlp_infix, "CLIENT_CERTIFICATE",
                     &options->client_certificate) ||
        !resolve_pem(load, env, signal->sink->otlp_infix, "CLIENT_KEY", &options->client_key))
        return false;
    return options->client_certificate || !options->client_key ||
           load_fail(load, NOWHERE,
                     "%s has a client key but no certificate; set " OTLP_PREFIX
                     "CLIENT_CERTIFICATE too",
                     signal->sink->name);
}

static struct variable either_case(const struct env *env, const char *upper, const char *lower)
{
    struct variable variable = env_from_host(env, upper);
    return variable.name ? variable : env_from_host(env, lower);
}

/* The same variables as a Go daemon's other requests follow. */
void transport_resolve_proxy(struct load *load, const struct env *env, bool is_https,
                             struct table *secrets, struct otlp_signal *signal)
{
    struct variable proxy = is_https ? either_case(env, "HTTPS_PROXY", "https_proxy")
                                     : either_case(env, "HTTP_PROXY", "http_proxy");
    if (!proxy.name)
        return;
    struct url url;
    if (url_parse_proxy(load, proxy.value, &url)) {
        load_warn(load, NOWHERE, "%s is ignored: it is not a URL", proxy.name);
        return;
    }
    secrets_add_url(load, secrets, &url);
    signal->options.proxy = url.full;
    signal->shown_proxy = url.shown;

    struct variable exceptions = either_case(env, "NO_PROXY", "no_proxy");
    if (exceptions.name)
        signal->options.no_proxy = load_copy(load, exceptions.value).data;
}
