/* What an open store consists of. */
#pragma once

#include "db/calls.h"
#include "log/open.h"

enum { LOG_NUMBER = 1 };

struct varve_db {
    varve_options options;
    struct directory dir;
    struct log log;
    struct failure failure; /* once set, the store takes no more writes */
};
