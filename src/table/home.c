/* What a store's tables share, set up as the options say. */
#include "table/home.h"

varve_status table_home_init(struct table_home *home, const struct directory *dir,
                             const varve_options *options) {
    home->dir = dir;
    home->compression = options->compression;
    home->pool.maps = options->map_tables && options->io->map;
    home->pool.values = &home->values;
    value_cache_init(&home->values, &home->cache, options->cache_bytes);
    TRY(shelves_init(&home->cache, options->cache_bytes));
    return pool_init(&home->pool, dir, options->max_open_files);
}

void table_home_free(struct table_home *home) {
    cache_free(&home->pool.files);
    value_cache_free(&home->values);
    shelves_free(&home->cache);
}

size_t table_home_cached(struct table_home *home) {
    return shelves_taken(&home->cache);
}

varve_status table_create(struct table_home *home, uint64_t number,
                          struct table_writer *writer) {
    TRY(table_writer_open(writer, home->dir, number));
    writer->output.compression = home->compression;
    return VARVE_OK;
}
