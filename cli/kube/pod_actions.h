/* What the controller does to pods, and asks the API server about them. Each returns whether it succeeded. */
#pragma once

#include "controller.h"

/* One thread's hands. */
typedef struct {
    Controller *controller;
    Links links;
} Hands;

/* Removes the gate, and sends it to a pool's nodes; `pool` is NULL for one that allot is not to count. */
bool pod_let_go(Hands *hands, const Pod *pod, const json_t *pool);
/* Takes it out of its gang, to have an allocation of its own. */
bool pod_make_single(Hands *hands, const Pod *pod);
/* Deletes it, with the grace that is left to its allocation, and says why. */
bool pod_evict(Hands *hands, const Pod *pod, const json_t *allocation);

typedef enum { NOTICE_WAITING, NOTICE_GANG, NOTICE_REFUSED, NOTICE_NOT_UNDERSTOOD, NOTICE_PREEMPTED } Notice;
/* An event for `kubectl describe`. */
bool pod_tell(Hands *hands, const Pod *pod, Notice notice, const char *message);

/* Whether the API server has the pod as the mirror does. */
bool pod_is_current(Hands *hands, const Pod *pod);
/* Whether none of the pods with these ids is still counted in the allocation. */
bool pods_have_left(Hands *hands, const json_t *allocation, GHashTable *ids);
/* How many pods a Job is to run at once now; 0 on failure. */
int64_t job_size(Hands *hands, const Pod *pod);
