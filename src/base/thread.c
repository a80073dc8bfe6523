/* Sets up locks, and waits with a deadline. */
#include "base/thread.h"

#include <string.h>
#include <time.h>

enum { BILLION = 1000000000 };

varve_status thread_status(int error) {
    if (error == 0)
        return VARVE_OK;
    return FAIL(VARVE_NO_MEMORY, "cannot create a thread or a lock: %s",
                strerror(error));
}

varve_status mutex_init(pthread_mutex_t *mutex) {
    return thread_status(pthread_mutex_init(mutex, NULL));
}

varve_status condition_init(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    TRY(thread_status(pthread_condattr_init(&attributes)));
#ifndef __APPLE__
    must_succeed(pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC));
#endif
    int error = pthread_cond_init(condition, &attributes);
    must_succeed(pthread_condattr_destroy(&attributes));
    return thread_status(error);
}

static struct timespec timespec_of(uint64_t ns) {
    return (struct timespec){.tv_sec = (time_t)(ns / BILLION),
                             .tv_nsec = (long)(ns % BILLION)};
}

bool wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, uint64_t deadline) {
#ifdef __APPLE__
    uint64_t now = now_ns();
    struct timespec left = timespec_of(deadline > now ? deadline - now : 0);
    return pthread_cond_timedwait_relative_np(condition, mutex, &left) == 0;
#else
    struct timespec until = timespec_of(deadline);
    return pthread_cond_timedwait(condition, mutex, &until) == 0;
#endif
}

uint64_t now_ns(void) {
    struct timespec now = {0};
    must_succeed(clock_gettime(CLOCK_MONOTONIC, &now));
    return (uint64_t)now.tv_sec * BILLION + (uint64_t)now.tv_nsec;
}
