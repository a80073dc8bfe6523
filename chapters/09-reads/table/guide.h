/* Loads what a table says about itself. */
#pragma once

#include "base/memory.h"
#include "table/index.h"
#include "table/table.h"

/* All that it takes to get from a key to its block. */
struct guide {
    varve_buffer filter;
    struct index index;
    struct cache_slot *slots; /* one for each block */
};

/* Fills in the table's size, footer and summary. */
varve_status table_read_summary(struct table *table, const struct file *file);

varve_status guide_load(struct table *table, struct guide **guide);

/* The table's blocks must leave the cache before their slots go. */
static inline void guide_free_slots(struct table *table, struct guide *guide) {
    for (size_t i = 0; guide->slots && i < guide->index.count; i++)
        cache_forget(&table->home->blocks, &guide->slots[i]);
    free(guide->slots);
}

/* Safe on NULL. */
void guide_free(struct table *table, struct guide *guide);
