/* What a store's tables share, set up as the options say. */
#include "table/fetch.h"

varve_status table_home_init(struct table_home *home, const struct directory *dir,
                             const varve_options *options) {
    home->dir = dir;
    TRY(cache_init(&home->blocks, options->cache_bytes, block_destroy));
    return pool_init(&home->pool, dir, options->max_open_files);
}

void table_home_free(struct table_home *home) {
    cache_free(&home->pool.files);
    cache_free(&home->blocks);
}

size_t table_home_cached(struct table_home *home) {
    return cache_charge(&home->blocks);
}

varve_status table_create(struct table_home *home, uint64_t number,
                          struct table_writer *writer) {
    return table_writer_open(writer, home->dir, number);
}
