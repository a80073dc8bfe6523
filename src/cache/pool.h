/* Files that are opened when they are read, and closed when too many are open. */
#pragma once

#include "base/discard.h"
#include "base/file.h"
#include "cache/cache.h"

/* A CLOCK cache in which each open file counts as 1. */
struct pool {
    const struct directory *dir;
    struct cache files;
    bool maps;                  /* finished files are to be mapped */
    struct value_cache *values; /* what has been read from value files */
};

/* Set the first two, and zero the rest. */
struct pooled_file {
    struct pool *pool;
    struct name name;
    struct cache_slot slot;
    atomic_bool obsolete; /* the store has no more use for it */

    _Atomic(const uint8_t *) map; /* these are cache/mapping.h's */
    size_t mapped_size;
    atomic_bool map_tried;
};

varve_status pool_init(struct pool *pool, const struct directory *dir, size_t capacity);

/* Gives the open file, which stays open until pooled_unpin. */
varve_status pooled_pin(struct pooled_file *pooled, const struct file **file);
void pooled_unpin(struct pooled_file *pooled);

varve_status pooled_read(struct pooled_file *pooled, uint64_t offset, void *data,
                         size_t size);

void pooled_unmap(struct pooled_file *pooled);

/* For the file's last user to call. Only now is an obsolete file removed, because until
 * now somebody might have had to open it again by name. */
static inline void pooled_close(struct pooled_file *pooled) {
    pooled_unmap(pooled);
    cache_forget(&pooled->pool->files, &pooled->slot);
    if (pooled->obsolete)
        discard(pooled->pool->dir, pooled->name);
}
