/* What all of a store's tables share. */
#pragma once

#include "cache/pool.h"
#include "table/writer.h"

struct table_home {
    const struct directory *dir;
    struct cache blocks;
    struct pool pool;
};

varve_status table_home_init(struct table_home *home, const struct directory *dir,
                             const varve_options *options);
void table_home_free(struct table_home *home);

/* The memory that the block cache has taken. */
size_t table_home_cached(struct table_home *home);

/* Starts a new table of this home's. Close the writer whether or not this succeeds. */
varve_status table_create(struct table_home *home, uint64_t number,
                          struct table_writer *writer);
