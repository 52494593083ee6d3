/* The allocations, by name, that are to be compared with their pods. No two threads work on one at a time. */
#pragma once

#include <stdbool.h>

typedef struct WorkQueue WorkQueue;

/* It starts paused. */
WorkQueue *work_queue_new(void);
void work_queue_free(WorkQueue *queue);

/* Nothing else is begun while an urgent one waits or is worked on, so what runs already is counted before
 * more is let in. */
void work_queue_add(WorkQueue *queue, const char *key, bool urgent);
void work_queue_set_paused(WorkQueue *queue, bool paused);
bool work_queue_is_paused(WorkQueue *queue);
void work_queue_stop(WorkQueue *queue);

/* Waits for the next; NULL once it is stopped. Hand it back to work_queue_finish, which has a failure tried
 * again soon. */
char *work_queue_take(WorkQueue *queue);
void work_queue_finish(WorkQueue *queue, char *key, bool succeeded);
