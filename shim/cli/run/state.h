/* Where `watch` keeps its position: in a folder of its own for each configuration file. */
#pragma once

#include "shim/cli/host.h"

/* Appends the folder, terminated. False if there is no home to put it in, or no memory. */
bool state_put_folder(struct buf *out, const struct host *host);
/* The folder above it, which all configurations share. */
bool state_put_root(struct buf *out);
