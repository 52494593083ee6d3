/* An account in a pool's ledger, as the three numbers that Kueue has for a resource. */
#pragma once

#include "pool.h"

typedef struct {
    Units nominal;   /* a team's guarantee, or what the children of a group or the root leave unassigned */
    Units borrowing; /* UNLIMITED where there is no limit */
    Units lending;   /* likewise */
} KueueQuota;

/* No quota and no limits. */
extern const KueueQuota EMPTY_KUEUE_QUOTA;

/* GPUs are counted in slots of the size given, since a ledger's own are coarser during a rollout. */
KueueQuota kueue_quota_of(const Pool *pool, const Account *account, int64_t slots_per_gpu);
