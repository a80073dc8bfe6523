/* A sorted table that is open for reading. Its file never changes. */
#pragma once

#include "base/references.h"
#include "entry/lookup.h"
#include "table/home.h"
#include "table/section.h"

struct table {
    atomic_size_t references;
    struct table_home *home;
    uint64_t number, size;
    struct pooled_file file;
    struct footer footer;
    struct summary summary;
    _Atomic(struct guide *) guide; /* NULL until the table is first searched */
};

/* Reads only the footer and the summary. The caller has the first reference. */
varve_status table_open(struct table_home *home, uint64_t number, struct table **table);

static inline struct table *table_retain(struct table *table) {
    reference_add(&table->references);
    return table;
}

/* Safe on NULL. The last reference to an obsolete table takes its file with it. */
void table_release(struct table *table);

static inline varve_slice table_smallest(const struct table *table) {
    return slice_of(&table->summary.smallest);
}

static inline varve_slice table_largest(const struct table *table) {
    return slice_of(&table->summary.largest);
}

/* The table's filter and index, which this loads if it must. */
varve_status table_guide(struct table *table, struct guide **guide);

/* Reads the bytes of a section, unchecked. */
varve_status table_read(struct table *table, struct extent extent, void *bytes);

/* Settles the lookup if the table has an entry for its key. Reads one block at most. */
varve_status table_get(struct table *table, struct lookup *lookup);
