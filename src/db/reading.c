/* Begins and ends a reading. */
#include "db/reading.h"

#include "db/background.h"

varve_status reading_open(struct reading *reading, varve_db *db,
                          const varve_snapshot *snapshot, struct memtable *top,
                          varve_range range) {
    *reading = (struct reading){.db = db, .walk.range = range};
    db->handles++;
    reading->view = store_borrow_view(db, snapshot, &reading->walk.sequence);
    return view_cursor(reading->view, top, &reading->walk.source);
}

void reading_close(struct reading *reading) {
    /* A few dead entries are not worth touching a shared counter for. */
    if (reading->walk.skipped > 32)
        store_note_waste(reading->db, reading->view, reading->walk.skipped);
    walk_close(&reading->walk);
    value_drop(&reading->value);
    current_give_back(&reading->db->current, reading->view);
    reading->db->handles--;
}
