/* Reading the pointer and adding a reference must be one step, or the view could be
 * freed between them. That is all that the mutex is for. */
#include "db/current.h"

varve_status current_init(struct current *current) {
    return mutex_init(&current->mutex);
}

void current_free(struct current *current) {
    view_release(current->view);
    pthread_mutex_destroy(&current->mutex);
}

struct view *current_borrow(struct current *current) {
    lock(&current->mutex);
    struct view *view = current->view;
    reference_add(&view->references);
    unlock(&current->mutex);
    return view;
}

void current_give_back(struct current *current, struct view *view) {
    (void)current;
    view_release(view);
}

struct view *current_replace(struct current *current, struct view *view) {
    lock(&current->mutex);
    struct view *old = current->view;
    current->view = view;
    unlock(&current->mutex);
    return old;
}
