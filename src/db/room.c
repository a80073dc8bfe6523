/* Keeps writers from outrunning the background. Rather than let them run into a wall,
 * it charges each byte a delay that rises as the wall comes near. */
#include "db/background.h"

enum { DELAY_NS_A_BYTE = 4, SHORTEST_PAUSE_NS = 1000000 };

static double memtable_fullness(const varve_db *db) {
    uint64_t bytes = memtable_bytes(db->memtable);
    /* The log is a limit too, since recovery has to read all of it. */
    if (bytes > 0 && bytes < db->log.size)
        bytes = db->log.size;
    return (double)bytes / (double)db->options.memtable_bytes;
}

/* 0 or less when there is no hurry, and 1 or more when writes must stop. */
static double pressure(const varve_db *db) {
    double flush = db->frozen ? 2 * memtable_fullness(db) - 1 : 0;
    return flush > db->backlog ? flush : db->backlog;
}

static bool has_room(varve_db *db) {
    return pressure(db) < 1;
}

static void pace(varve_db *db, size_t bytes) {
    double p = pressure(db);
    if (p <= 0 || db->options.manual_work)
        return;
    db->pause_ns += (double)bytes * DELAY_NS_A_BYTE * p / (1.01 - p);
    if (db->pause_ns < SHORTEST_PAUSE_NS)
        return;
    /* Any news from the background ends the pause, since the pressure may be off. */
    uint64_t start = now_ns();
    wait_until(&db->changed, &db->mutex, start + (uint64_t)db->pause_ns);
    tally(&db->counters, COUNT_PACED_NS, now_ns() - start);
    db->pause_ns = 0;
}

static varve_status stall(varve_db *db) {
    uint64_t start = now_ns();
    varve_status status = store_await(db, has_room);
    tally(&db->counters, COUNT_STALLS, 1);
    tally(&db->counters, COUNT_STALLED_NS, now_ns() - start);
    return status;
}

varve_status store_make_room(varve_db *db, size_t bytes) {
    lock(&db->mutex);
    if (has_room(db))
        pace(db, bytes);
    varve_status status = has_room(db) ? failure_check(&db->failure) : stall(db);
    bool freeze = !db->frozen && (memtable_fullness(db) >= 1 || db->flush_wanted);
    unlock(&db->mutex);
    return status == VARVE_OK && freeze ? store_freeze(db) : status;
}
