/* The stats, as text, JSON or Prometheus series. */
#pragma once

#include "base/buf.h"
#include "shim/cli/options.h"
#include "shim/cli/run/snapshot.h"

void stats_put(struct buf *out, const struct snapshot *snapshot, enum stats_format format);
