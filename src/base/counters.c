/* Gives threads their lanes, and adds the lanes up. */
#include "base/counters.h"

unsigned thread_lane(void) {
    static atomic_uint threads;
    static _Thread_local unsigned ticket; /* 0 until the thread has one */
    if (ticket == 0)
        ticket = ++threads;
    return ticket % LANES;
}

uint64_t counter_total(const struct counters *counters, enum counter counter) {
    uint64_t total = 0;
    for (size_t i = 0; i < LANES; i++)
        total += atomic_load_explicit(&counters->lanes[i].counts[counter],
                                      memory_order_relaxed);
    return total;
}
