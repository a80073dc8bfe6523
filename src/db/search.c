/* Reads a view, from its newest source to its oldest. */
#include "cursor/merge.h"
#include "db/store.h"

varve_status view_get(const struct view *view, struct lookup *lookup) {
    TRY(memtable_get(view->memtable, lookup));
    if (!lookup->found && view->frozen)
        TRY(memtable_get(view->frozen, lookup));
    TRY(tree_get(&view->tree, lookup));

    unsigned lane = thread_lane();
    count_in(&view->db->counters, lane, COUNT_GETS, 1);
    for (int probe = 0; probe < PROBE_KINDS; probe++)
        count_in(&view->db->counters, lane, COUNT_FILTERED + probe,
                 lookup->probes[probe]);
    return lookup_result(lookup);
}

varve_status view_cursor(const struct view *view, struct memtable *top,
                         struct cursor **merge) {
    struct memtable *memtables[] = {top, view->memtable, view->frozen};
    *merge = merge_cursor(3 + view->tree.count);
    if (!*merge)
        return VARVE_NO_MEMORY;
    for (size_t i = 0; i < 3; i++)
        if (memtables[i])
            TRY(merge_add(*merge, memtable_cursor(memtables[i])));
    return tree_add_cursors(&view->tree, *merge);
}
