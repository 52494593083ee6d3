/* What the controller does to pods, and asks the API server about them. Each returns whether it succeeded. */
#pragma once

#include "controller.h"
#include "failure_log.h"

/* What reconciles one allocation at a time. */
typedef struct {
    Controller *controller;
    Clients clients;
    FailureLog failures;
} Worker;

/* Removes the gate, and sends it to a pool's nodes; `pool` is NULL for one that allot is not to count. */
bool pod_ungate(Worker *worker, const Pod *pod, const json_t *pool);
/* Takes it out of its gang, to have an allocation of its own. */
bool pod_leave_gang(Worker *worker, const Pod *pod);
/* Deletes it, with the grace that is left to its allocation, and says why. */
bool pod_evict(Worker *worker, const Pod *pod, const json_t *allocation);

typedef enum {
    POD_EVENT_WAITING,
    POD_EVENT_GANG,
    POD_EVENT_REFUSED,
    POD_EVENT_NOT_UNDERSTOOD,
    POD_EVENT_PREEMPTED
} PodEvent;
/* An event for `kubectl describe`. */
bool pod_record_event(Worker *worker, const Pod *pod, PodEvent kind, const char *message);

/* Whether the API server has the pod as the cache does. */
bool pod_is_current(Worker *worker, const Pod *pod);
/* Whether none of the pods with these ids is still counted in the allocation. */
bool pods_have_left(Worker *worker, const json_t *allocation, GHashTable *ids);
/* How many pods a Job is to run at once now; 0 on failure. */
int64_t job_size(Worker *worker, const Pod *pod);
