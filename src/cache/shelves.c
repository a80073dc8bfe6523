/* Fills shelves, and clears them under the eyes of readers. On a shelf, each item has
 * four bytes of size in front of it. */
#include "cache/shelves.h"

#include "base/coding.h"
#include "base/huge_pages.h"
#include "base/memory.h"

enum { FEWEST_SHELVES = 8, SIZE_BYTES = 4, LARGEST_SHELF = 1 << 30 };
enum { LARGEST_SMALL_PAGE = 64 * 1024 };

varve_status shelves_init(struct shelves *shelves, size_t capacity) {
    size_t count = capacity / HUGE_PAGE;
    count = count < FEWEST_SHELVES ? FEWEST_SHELVES : count;
    shelves->count = count < MOST_SHELVES ? count : MOST_SHELVES;
    size_t size = capacity / shelves->count;
    if (size >= HUGE_PAGE)
        size -= size % LARGEST_SMALL_PAGE;
    shelves->size = size == 0 ? 1 : size < LARGEST_SHELF ? size : LARGEST_SHELF;
    shelves->next = shelves->end = shelves->size;
    return mutex_init(&shelves->mutex);
}

/* Shelf 1 is used first. It has small pages, so a small store takes little memory. */
static bool is_huge(const struct shelves *shelves, size_t at) {
    return shelves->size >= HUGE_PAGE && at != 1;
}

static bool has_memory(struct shelves *shelves, size_t at) {
    struct shelf *shelf = &shelves->ring[at];
    if (!shelf->bytes)
        shelf->bytes = is_huge(shelves, at) ? huge_pages_allocate(shelves->size)
                                            : reallocate(NULL, shelves->size);
    return shelf->bytes != NULL;
}

void shelves_free(struct shelves *shelves) {
    for (size_t at = 0; at < shelves->count; at++) {
        if (shelves->ring[at].bytes && is_huge(shelves, at))
            (void)munmap(shelves->ring[at].bytes, shelves->size);
        else
            free(shelves->ring[at].bytes);
    }
    pthread_mutex_destroy(&shelves->mutex);
}

/* A reader counts itself and then looks at the number. try_to_clear wipes the number
 * and then looks at the counts. So at least one of the two sees the other. */
static uint8_t *pin_position(struct shelves *shelves, uint64_t position,
                             struct pin *pin) {
    uint64_t number = position / shelves->size;
    size_t at = number % shelves->count;
    if (number == 0)
        return NULL;
    pin->count = &shelves->pins[thread_lane()][at];
    atomic_fetch_add(pin->count, 1);
    if (atomic_load(&shelves->ring[at].number) == number)
        return shelves->ring[at].bytes + position % shelves->size;
    shelves_unpin(pin);
    return NULL;
}

static bool try_to_clear(struct shelves *shelves, size_t at) {
    uint64_t number = atomic_exchange(&shelves->ring[at].number, 0);
    for (size_t lane = 0; lane < LANES; lane++) {
        if (atomic_load(&shelves->pins[lane][at]) > 0) {
            atomic_store(&shelves->ring[at].number, number);
            return false;
        }
    }
    return true;
}

/* Goes on to the next shelf that has memory and no readers, if there is one. */
static void start_shelf(struct shelves *shelves) {
    for (size_t tries = 0; tries < shelves->count; tries++) {
        uint64_t number = shelves->end / shelves->size + tries;
        size_t at = number % shelves->count;
        if (has_memory(shelves, at) && try_to_clear(shelves, at)) {
            atomic_store(&shelves->ring[at].number, number);
            shelves->next = number * shelves->size;
            shelves->end = shelves->next + shelves->size;
            /* Two at least, since moving an item pins the oldest, and the next goes. */
            size_t doomed = 2 + shelves->count / 32;
            if (number >= shelves->count)
                shelves->doomed =
                    (number + 1 - shelves->count + doomed) * shelves->size;
            return;
        }
    }
}

void shelves_put(struct shelves *shelves, _Atomic uint64_t *slot, varve_slice head,
                 varve_slice body) {
    size_t size = SIZE_BYTES + head.size + body.size;
    if (size > shelves->size)
        return;

    struct pin pin = {0};
    uint8_t *bytes = NULL;
    lock(&shelves->mutex);
    if (size > shelves->end - shelves->next)
        start_shelf(shelves);
    uint64_t position = shelves->next;
    if (size <= shelves->end - position) {
        shelves->next += size;
        bytes = pin_position(shelves, position, &pin);
    }
    unlock(&shelves->mutex);
    if (!bytes)
        return;

    /* Nobody else knows the position yet, and the pin keeps the shelf. */
    store32(bytes, (uint32_t)(size - SIZE_BYTES));
    memcpy(bytes + SIZE_BYTES, head.data, head.size);
    memcpy(bytes + SIZE_BYTES + head.size, body.data, body.size);
    atomic_store_explicit(slot, position, memory_order_release);
    shelves_unpin(&pin);
}

/* An item that is wanted while it is doomed moves to the newest shelf. */
const uint8_t *shelves_get(struct shelves *shelves, _Atomic uint64_t *slot,
                           struct pin *pin) {
    uint64_t position = atomic_load_explicit(slot, memory_order_acquire);
    const uint8_t *bytes = pin_position(shelves, position, pin);
    if (!bytes)
        return NULL;
    if (position < atomic_load_explicit(&shelves->doomed, memory_order_relaxed))
        shelves_put(shelves, slot, (varve_slice){"", 0},
                    (varve_slice){bytes + SIZE_BYTES, load32(bytes)});
    return bytes + SIZE_BYTES;
}

size_t shelves_taken(struct shelves *shelves) {
    lock(&shelves->mutex);
    uint64_t added = shelves->next - shelves->size;
    unlock(&shelves->mutex);
    size_t capacity = shelves->count * shelves->size;
    return added < capacity ? (size_t)added : capacity;
}
