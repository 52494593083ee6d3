/* Which pods an allocation is for. That is written in the allocation when it is made, so every replica of the
 * controller agrees on it, and afterwards only shrinks. */
#pragma once

#include "pod.h"

#define MANAGER "kube"

bool pod_allocation_is_ours(const json_t *allocation);
const char *pod_allocation_namespace(const json_t *allocation);
/* The name of the pod, if it was made for just one; else NULL. */
const char *pod_allocation_only_pod(const json_t *allocation);
/* A new set of the pods' ids; empty if the allocation is NULL or not ours. */
GHashTable *pod_allocation_members(const json_t *allocation);

/* Gives a request its name, its labels and these pods. */
void pod_allocation_fill(json_t *request, const char *name, const Pod *const *pods, size_t count);
/* A merge patch that leaves an allocation with only these pods. */
json_t *pod_allocation_shrink(const json_t *allocation, const GPtrArray *pods);
