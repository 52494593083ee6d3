/* A change that only moves a lease, as the log stores it: a short line, without the allocation. */
#pragma once

#include "change.h"

#include <jansson.h>

/* All that a renewal changes. */
typedef struct {
    int64_t revision;
    Time updated_at;
    Time lease_expires_at;
} LeaseState;

typedef struct {
    char *name; /* NULL for a change that is no renewal */
    LeaseState before;
    LeaseState after;
} Renewal;

bool change_is_renewal(const Change *change);
/* Writes the member renewal. */
void renewal_encode(GString *out, const Change *change);
/* Reads that member. False if it is not whole, or has more. */
bool renewal_decode(json_t *member, Renewal *renewal);

/* A new reference to `allocation` as it was with that lease. */
Object *lease_state_apply(LeaseState lease, const Object *allocation);
