/* Loads what a table says about itself. */
#pragma once

#include "base/memory.h"
#include "table/index.h"
#include "table/table.h"

/* All that it takes to get from a key to its block. */
struct guide {
    varve_buffer filter;
    struct index index;
    _Atomic uint64_t *slots; /* for each block, its position in the cache */
};

/* Fills in the table's size, footer and summary. */
varve_status table_read_summary(struct table *table, const struct file *file);

varve_status guide_load(struct table *table, struct guide **guide);

/* The cache does not point back at a slot, so it need not be told. */
static inline void guide_free_slots(struct table *table, struct guide *guide) {
    (void)table;
    free(guide->slots);
}

/* Safe on NULL. */
void guide_free(struct table *table, struct guide *guide);
