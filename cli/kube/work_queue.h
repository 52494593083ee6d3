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

/* Returns whether it succeeded. */
typedef bool (*WorkFunction)(const char *key, void *data);
/* Works on the keys in a pool of that many threads. */
void work_queue_start(WorkQueue *queue, int threads, WorkFunction work, void *data);
/* Begins no more, and waits for those that have begun. */
void work_queue_stop(WorkQueue *queue);

/* A key that failed waits for this, or until it is added again. */
void work_queue_retry_failed(WorkQueue *queue);
