#include "plugin/config/otlp.h"

#include "base/clock.h"

#include "plugin/config/secrets.h"
#include "plugin/config/transport.h"

struct resolver {
    struct load *load;
    const struct telemetry *telemetry;
    struct env *env;
    struct table *secrets;
    struct otlp_signal *signal;
    const char *name; /* of the signal */
};

static const char *own_name(const struct resolver *resolver, const char *setting)
{
    return env_otlp_name(resolver->load, resolver->signal->sink->otlp_infix, setting);
}

static struct candidates find_candidates(const struct resolver *resolver, const char *setting)
{
    return env_candidates(resolver->load, resolver->env, resolver->signal->sink->otlp_infix,
                          setting);
}

/* Zeroed if env_file gives none. */
static struct variable highest_in_env_file(const struct candidates *set)
{
    const struct variable *variable = set->variables;
    while (variable->name && variable->source != SOURCE_ENV_FILE)
        variable++;
    return *variable;
}

static bool parse_compression(struct str text, int64_t *gzip)
{
    *gzip = str_equal_fold(text, STR("gzip"));
    return *gzip || str_equal_fold(text, STR("none"));
}

static bool parse_timeout(struct str text, int64_t *timeout)
{
    text = str_skip(text, str_starts_with(text, STR("+")));
    *timeout = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (!ascii_is_digit(text.data[i]) || __builtin_mul_overflow(*timeout, 10, timeout) ||
            __builtin_add_overflow(*timeout, (text.data[i] - '0') * MILLISECOND, timeout))
            return false;
    }
    return *timeout > 0;
}

/* A setting whose bad values only warn, since they are often meant for another program. */
static const struct tunable {
    const char *setting;
    size_t key;
    bool (*parse)(struct str text, int64_t *number);
    const char *expected;
} compression = {"COMPRESSION", KEY_COMPRESSION, parse_compression, "none or gzip"},
  timeout = {"TIMEOUT", KEY_TIMEOUT, parse_timeout, "a whole number of milliseconds above zero"};

static int64_t resolve_tunable(const struct resolver *resolver, const struct tunable *tunable,
                               enum source *source)
{
    struct candidates set = find_candidates(resolver, tunable->setting);
    for (const struct variable *variable = set.variables; variable->name; variable++) {
        int64_t number;
        *source = variable->source;
        bool is_valid = tunable->parse(variable->value, &number);
        env_note(resolver->load, resolver->env, *variable, is_valid ? USE_TAKEN : USE_INVALID);
        if (is_valid)
            return number;
        load_warn(resolver->load, variable->at, "%s is ignored: it must be %s", variable->name,
                  tunable->expected);
    }
    *source = telemetry_source(resolver->telemetry, tunable->key);
    return resolver->telemetry->values[tunable->key].number;
}

/* These variables are mostly set for other programs, whose default differs from ours. */
static enum protocol resolve_protocol(const struct resolver *resolver)
{
    enum protocol protocol = (enum protocol)resolver->telemetry->values[KEY_PROTOCOL].number;
    struct candidates set = find_candidates(resolver, "PROTOCOL");
    for (const struct variable *variable = set.variables; variable->name; variable++) {
        env_note(resolver->load, resolver->env, *variable, USE_PROTOCOL);
        if (!str_equal_fold(variable->value, str_from(protocol_names[protocol])))
            load_warn(resolver->load, variable->at,
                      "%s is ignored: protocol in [telemetry] decides, and is \"%s\"; it takes "
                      "\"http/json\" or \"http/protobuf\", not grpc",
                      variable->name, protocol_names[protocol]);
    }
    return protocol;
}

static bool resolve_headers(const struct resolver *resolver)
{
    struct otlp_signal *signal = resolver->signal;
    const struct variable lists[] = {
        env_take(resolver->load, resolver->env, OTLP_PREFIX "HEADERS"),
        env_take(resolver->load, resolver->env, own_name(resolver, "HEADERS")),
    };
    if (!pairs_read_headers(resolver->load, lists, ARRAY_LEN(lists), resolver->secrets,
                            &signal->headers))
        return false;
    signal->options.headers = pairs_flatten(resolver->load, NULL, 0, signal->headers);
    signal->options.n_headers = signal->headers.n;
    return true;
}

/* An unset variable gives way to [telemetry]'s key, in the same shape. */
static struct variable or_endpoint_key(const struct resolver *resolver, struct variable variable)
{
    const char *text = resolver->telemetry->values[KEY_ENDPOINT].text;
    if (variable.name || !text)
        return variable;
    return (struct variable){"[telemetry] endpoint", str_from(text), SOURCE_FILE,
                             resolver->telemetry->positions[KEY_ENDPOINT]};
}

static const char *parse_endpoint(const struct resolver *resolver, struct variable variable,
                                  struct url *url)
{
    bool is_base = !strstr(variable.name, resolver->signal->sink->otlp_infix);
    return url_parse_endpoint(resolver->load, variable.value, is_base ? resolver->name : NULL, url);
}

static bool has_header_from_env_file(const struct otlp_signal *signal)
{
    for (size_t i = 0; i < signal->headers.n; i++) {
        if (signal->headers.sorted[i].source == SOURCE_ENV_FILE)
            return true;
    }
    return false;
}

/* A variable inherited for some other tool must not receive the credential that the operator
 * wrote down for `configured`. */
static bool check_override(const struct resolver *resolver, struct variable inherited,
                           const struct url *url, struct variable configured)
{
    struct load *load = resolver->load;
    struct url meant;
    if (parse_endpoint(resolver, configured, &meant))
        meant = (struct url){.origin = "", .shown = "not a URL"};
    if (str_equal_fold(str_from(url->origin), str_from(meant.origin)))
        return true;

    const char *conflict =
        load_printf(load, "%s in the host's environment sends %s to %s, overriding %s here (%s)",
                    inherited.name, resolver->name, url->shown, configured.name, meant.shown);
    if (has_header_from_env_file(resolver->signal))
        return load_fail(load, configured.at,
                         "%s. The headers from env_file would go with them; unset the variable, "
                         "or make the two agree",
                         conflict);
    load_warn(load, configured.at, "%s", conflict);
    return true;
}

static bool resolve_endpoint(const struct resolver *resolver, struct url *url)
{
    struct candidates set = find_candidates(resolver, "ENDPOINT");
    env_note(resolver->load, resolver->env, set.variables[0], USE_TAKEN);
    struct variable chosen = or_endpoint_key(resolver, set.variables[0]);
    if (!chosen.name)
        return load_fail(
            resolver->load,
            resolver->telemetry->positions[telemetry_first_key(resolver->signal->sink)],
            "[telemetry] \"%s\": no endpoint; set endpoint in [telemetry], or "
            "%s or " OTLP_PREFIX "ENDPOINT in env_file or the host's environment",
            resolver->name, own_name(resolver, "ENDPOINT"));
    const char *problem = parse_endpoint(resolver, chosen, url);
    if (problem)
        return load_fail(resolver->load, chosen.at, "%s %s", chosen.name, problem);

    resolver->signal->endpoint_source = chosen.source;
    resolver->signal->options.url = url->full;
    resolver->signal->options.shown_url = url->shown;
    secrets_add_url(resolver->load, resolver->secrets, url);

    struct variable configured = or_endpoint_key(resolver, highest_in_env_file(&set));
    return chosen.source != SOURCE_ENV || !configured.name ||
           check_override(resolver, chosen, url, configured);
}

static void check_url(const struct resolver *resolver, const struct url *url)
{
    if (!url->is_https && !url->is_loopback &&
        (resolver->signal->headers.n || url->has_userinfo || url->query.len))
        load_warn(resolver->load, NOWHERE,
                  "credentials will travel in cleartext to %s; use an https endpoint", url->shown);
    struct str shown = str_from(url->shown);
    if (str_contains(shown, STR("/v1/logs/v1/")) || str_contains(shown, STR("/v1/traces/v1/")))
        load_warn(resolver->load, NOWHERE,
                  "%s go to %s; the endpoint is a base URL, so leave its /v1/ part out",
                  resolver->name, url->shown);
}

bool otlp_resolve(struct load *load, const struct telemetry *telemetry, struct env *env,
                  struct table *secrets, struct otlp_signal *signal)
{
    struct resolver resolver = {load, telemetry, env, secrets, signal, signal->sink->name};
    struct url url = {0};
    if (!resolve_headers(&resolver) || !resolve_endpoint(&resolver, &url) ||
        (url.is_https && !transport_resolve_tls(load, env, signal)))
        return false;
    check_url(&resolver, &url);
    signal->options.protocol = resolve_protocol(&resolver);
    if (!url.is_loopback)
        transport_resolve_proxy(load, env, url.is_https, secrets, signal);
    signal->options.gzip = resolve_tunable(&resolver, &compression, &signal->compression_source);
    signal->options.timeout = resolve_tunable(&resolver, &timeout, &signal->timeout_source);
    return true;
}
