/* Maps a finished file into memory the first time that it is wanted. */
#pragma once

#include "cache/pool.h"

/* Sets `*bytes` to all `size` bytes of the file, which stay until pooled_close. It is
 * set to NULL if the pool does not map files, or this one cannot be: read it the plain
 * way. */
varve_status pooled_map_slowly(struct pooled_file *pooled, uint64_t size,
                               const uint8_t **bytes);

static inline varve_status pooled_map(struct pooled_file *pooled, uint64_t size,
                                      const uint8_t **bytes) {
    *bytes = atomic_load_explicit(&pooled->map, memory_order_acquire);
    return *bytes || !pooled->pool->maps ? VARVE_OK
                                         : pooled_map_slowly(pooled, size, bytes);
}
