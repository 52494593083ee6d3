/* The Kueue objects in a file, by kind and name, since they refer to each other in any order. */
#pragma once

#include "draft.h"
#include "kueue_quota.h"

typedef enum {
    KUEUE_FLAVOR,
    KUEUE_COHORT,
    KUEUE_CLUSTER_QUEUE,
    KUEUE_LOCAL_QUEUE,
    KUEUE_PRIORITY_CLASS,
    KUEUE_KIND_COUNT,
} KueueKind;

/* What a queue or cohort says of one resource in one flavor. */
typedef struct {
    const char *flavor;
    const char *resource;
    Part source;
} KueueEntry;

/* What a queue or cohort has in one node pool. */
typedef struct {
    KueueQuota quota;
    Resources named;
} PoolQuota;

typedef struct {
    KueueKind kind;
    const char *name;     /* Kueue's */
    const char *own_name; /* allot's, where an export had to change it; else the same */
    Part document;
    Part name_source;
    Part annotations;
    Part spec;
    GPtrArray *entries; /* KueueEntry */
    GTree *pool_quotas; /* pool → PoolQuota; see kueue_flavors.h */
} KueueObject;

typedef struct {
    Draft *draft;
    GPtrArray *objects[KUEUE_KIND_COUNT]; /* in the file's order */
    GTree *by_name[KUEUE_KIND_COUNT];     /* but for LocalQueues, whose names may repeat */
} KueueFile;

/* Whether a document is one of Kueue's objects, or a Kubernetes list that holds one. */
bool kueue_recognises(Part document);

KueueFile kueue_file_read(Draft *draft, Part documents);
void kueue_file_clear(KueueFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KueueFile, kueue_file_clear)

/* NULL if the file does not define it. */
const KueueObject *kueue_find(const KueueFile *file, KueueKind kind, const char *name);
/* allot's name for an object that the file may only refer to, before it is made legal. */
const char *kueue_own_name(const KueueFile *file, KueueKind kind, const char *name);
