/* All that the tests share. */
#pragma once

#include "collector.h"
#include "host.h"
#include "must.h"
#include "process.h"
#include "random.h"
#include "received.h"
#include "run.h"
#include "scratch.h"
#include "wait.h"
