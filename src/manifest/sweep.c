/* Removes the files that a store does not need. That takes no sync: if a crash undoes a
 * remove, the next sweep does it again. */
#include "manifest/sweep.h"

struct broom {
    const struct directory *dir;
    bool (*is_needed)(void *context, uint64_t number);
    void *context;
};

static varve_status sweep_file(void *context, const char *name) {
    const struct broom *broom = context;
    uint64_t number;
    const char *suffix = name_parse(name, &number);
    if (!suffix || broom->is_needed(broom->context, number))
        return VARVE_OK;
    return directory_remove(broom->dir, numbered(number, suffix));
}

varve_status sweep(const struct directory *dir,
                   bool (*is_needed)(void *context, uint64_t number), void *context) {
    return directory_list(dir, sweep_file, &(struct broom){dir, is_needed, context});
}
