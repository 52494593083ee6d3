/* What matters of a pod that asks for GPUs. It never changes, so threads share it by reference. */
#pragma once

#include "json_path.h"

#include <glib.h>
#include <stdbool.h>

#define GATE "allot/quota"
#define TEAM_LABEL "allot/team"
#define GANG_LABEL "allot/gang"
#define GANG_SIZE_LABEL "allot/gang-size"
#define PREEMPTIBLE_ANNOTATION "allot/preemptible"
/* Only allot writes these three. */
#define ALLOCATION_ANNOTATION "allot/allocation"
#define POOL_ANNOTATION "allot/node-pool"
#define USER_ANNOTATION "allot/user"

#define MIG_RESOURCE_PREFIX "nvidia.com/mig-"
#define POD_ID_LENGTH 13

typedef struct {
    json_t *fields; /* holds the texts and values below */
    const char *uid;
    const char *name;
    const char *namespace;
    const char *created;
    const char *node; /* "" until it is bound */
    const char *priority_class;
    const char *job; /* "" unless a Job made it */
    const json_t *labels;
    const json_t *annotations; /* those that begin with allot/ */
    const json_t *node_selector;
    const json_t *affinity_terms;
    const char *resource;       /* the name of its GPU resource */
    const char *other_resource; /* "" unless it asks for two */

    int64_t slots;
    int64_t millicores;
    int64_t memory;
    int64_t priority;
    bool gated;
    bool terminating;
    int64_t grace_seconds; /* that it was deleted with */

    char id[POD_ID_LENGTH + 1]; /* enough of its uid to tell it from others */
    char *resource_version;
    char *own_allocation;  /* the name of one that is for it alone */
    char *gang_allocation; /* NULL if it is in no gang */
    const char *key;       /* which of the two it is, or is to be, counted in */
} Pod;

bool is_gpu_resource(const char *name);

/* NULL if it asks for no GPUs, or has ended. */
Pod *pod_read(const json_t *document);
Pod *pod_ref(const Pod *pod);
void pod_unref(void *pod);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pod, pod_unref)

/* Whether it has no gate, and allot has not let it go: it was there first, or allot only observes. */
bool pod_needs_adoption(const Pod *pod);
/* For g_ptr_array_sort: oldest first. */
int pod_compare_age(const void *left, const void *right);
