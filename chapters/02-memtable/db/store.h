/* What an open store consists of. */
#pragma once

#include "db/calls.h"
#include "log/open.h"
#include "memtable/memtable.h"

enum { LOG_NUMBER = 1 };

struct varve_db {
    varve_options options;
    struct directory dir;
    struct log log;
    struct memtable *memtable; /* always what a replay of the log would give */
    struct failure failure;    /* once set, the store takes no more writes */
};

/* Called before each write. This store has room for as long as it has not failed. */
static inline varve_status store_make_room(varve_db *db) {
    return failure_check(&db->failure);
}

/* Starts an empty log, and an empty memtable to go with it. */
varve_status store_start_log(varve_db *db, uint64_t number);

/* Fills a new memtable from a log, and goes on appending to that log. */
varve_status store_recover_log(varve_db *db, uint64_t number);
