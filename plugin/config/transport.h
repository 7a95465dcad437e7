/* How a signal's requests travel: certificates and the proxy, from the host's environment. */
#pragma once

#include "plugin/config/otlp.h"

bool transport_resolve_tls(struct load *load, struct env *env, struct otlp_signal *signal);
/* Adds the proxy's credentials to `secrets`. */
void transport_resolve_proxy(struct load *load, const struct env *env, bool is_https,
                             struct table *secrets, struct otlp_signal *signal);
