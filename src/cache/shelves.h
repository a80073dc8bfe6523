/* A cache that is a log. Each item goes after the last, on a ring of large shelves, and
 * room is made by clearing the oldest shelf whole.
 *
 * An item's position is its shelf's number times the size of a shelf, plus its offset.
 * Numbers count up from 1, so no position is used twice. Whoever might want an item
 * keeps a slot with its position, and learns only by asking that it has gone. A zeroed
 * slot is empty.
 */
#pragma once

#include "base/bytes.h"
#include "base/counters.h"
#include "base/thread.h"

enum { MOST_SHELVES = 128 };

struct shelf {
    _Atomic uint64_t number; /* it holds the positions from number * size on; or 0 */
    uint8_t *bytes;          /* NULL until the shelf is first needed */
};

struct shelves {
    size_t count, size;
    _Atomic uint64_t doomed; /* positions below this will soon be cleared */
    struct shelf ring[MOST_SHELVES];
    atomic_uint pins[LANES][MOST_SHELVES]; /* readers do not share a cache line */

    pthread_mutex_t mutex; /* guards these two, and the clearing of shelves */
    uint64_t next, end;    /* the positions that are free on the newest shelf */
};

/* While it is held, a shelf is not cleared. A zeroed pin holds nothing. */
struct pin {
    atomic_uint *count;
};

varve_status shelves_init(struct shelves *shelves, size_t capacity);
void shelves_free(struct shelves *shelves);

/* Copies `head` and then `body` in, as the slot's item. Does nothing if they are too
 * big for a shelf, or if no room can be had: a read need not fail for that. */
void shelves_put(struct shelves *shelves, _Atomic uint64_t *slot, varve_slice head,
                 varve_slice body);

/* The slot's item, which stays until shelves_unpin. NULL if there is none. */
const uint8_t *shelves_get(struct shelves *shelves, _Atomic uint64_t *slot,
                           struct pin *pin);

static inline void shelves_unpin(struct pin *pin) {
    if (pin->count)
        atomic_fetch_sub_explicit(pin->count, 1, memory_order_release);
    pin->count = NULL;
}

/* How much of the capacity is taken, by items that may no longer be wanted. */
size_t shelves_taken(struct shelves *shelves);
