/* opentelemetry-cpp's part, a module of its own since it brings its own libcurl. */
#pragma once

#include "trial.h"

struct peer_counts {
    size_t n_sent;
    size_t n_exported;
};

#define PEER_SYMBOL "peer_export_all"
typedef struct peer_counts peer_export(const struct trial *trial);
