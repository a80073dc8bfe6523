/* Keeps the number of open files bounded, however many the store has. */
#include "cache/pool.h"

#include "base/memory.h"

struct open_file {
    struct cache_item item;
    struct file file;
};

static void destroy(struct cache_item *item) {
    file_close(&((struct open_file *)item)->file);
    free(item);
}

varve_status pool_init(struct pool *pool, const struct directory *dir,
                       size_t capacity) {
    pool->dir = dir;
    return cache_init(&pool->files, capacity, destroy);
}

varve_status pooled_pin(struct pooled_file *pooled, const struct file **file) {
    struct cache_item *item = cache_pin(&pooled->slot);
    if (!item) {
        struct open_file *opened = allocate(sizeof *opened);
        if (!opened)
            return VARVE_NO_MEMORY;
        varve_status status =
            file_open(&opened->file, pooled->pool->dir, pooled->name, VARVE_FILE_READ);
        if (status != VARVE_OK) {
            free(opened);
            return status;
        }
        item = cache_insert(&pooled->pool->files, &pooled->slot, &opened->item, 1);
    }
    *file = &((struct open_file *)item)->file;
    return VARVE_OK;
}

void pooled_unpin(struct pooled_file *pooled) {
    cache_unpin(&pooled->slot);
}

varve_status pooled_read(struct pooled_file *pooled, uint64_t offset, void *data,
                         size_t size) {
    const struct file *file;
    TRY(pooled_pin(pooled, &file));
    varve_status status = file_read(file, offset, data, size);
    pooled_unpin(pooled);
    return status;
}
