/* What the controller last saw of both sides. It may be behind, so it says only where to look: whatever frees
 * GPUs or takes them is checked against the source first. For any thread. */
#pragma once

#include "agenda.h"
#include "pod.h"
#include "policy_set.h"

typedef struct Mirror Mirror;

/* Whenever a pod changes, its allocation is put on the agenda. */
Mirror *mirror_new(Agenda *agenda);
void mirror_free(Mirror *mirror);

/* `pod` is NULL if it is gone, has ended or asks for no GPUs. */
void mirror_put_pod(Mirror *mirror, const char *uid, const Pod *pod);
/* For what our own write made of a pod, unless the watch has told of something since `before`. */
void mirror_put_written_pod(Mirror *mirror, const Pod *before, const Pod *after);
/* Replaces them all. */
void mirror_put_pods(Mirror *mirror, GPtrArray *pods);
/* `node` is NULL if it is gone. Returns whether that is news. */
bool mirror_put_node(Mirror *mirror, const char *name, json_t *node);
void mirror_put_nodes(Mirror *mirror, json_t *nodes);
void mirror_put_policies(Mirror *mirror, const PolicySet *set);

/* These give new references, or NULL until they have been listed. Pods come oldest first, and all of them
 * without a `key`. */
GPtrArray *mirror_pods(Mirror *mirror, const char *key);
json_t *mirror_nodes(Mirror *mirror);
PolicySet *mirror_policies(Mirror *mirror);

/* Whether a pod of this gang, not on its way out, is counted in another allocation. */
bool mirror_gang_has_singles(Mirror *mirror, const char *gang);
/* Whether the pod with this id was lately seen to end. */
bool mirror_saw_end(Mirror *mirror, const char *id);

/* Whether a pod's event should be written: it is the first, or says something else and the last is not too
 * recent, or the last is about to expire. */
bool mirror_notice_is_due(Mirror *mirror, const Pod *pod, const char *reason, const char *message);
void mirror_note_notice(Mirror *mirror, const Pod *pod, const char *reason, const char *message);
