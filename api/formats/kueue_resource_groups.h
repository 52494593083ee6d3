/* A quota's amounts in a cluster's pools, written as Kueue's resourceGroups. A NULL quota is the root. */
#pragma once

#include "pool.h"
#include "problems.h"

#include <jansson.h>

/* NULL if the quota has no part in the pool. */
const Account *kueue_account_in(const Pool *pool, const TeamQuota *quota);

/* Sets none if the quota has no part in any of the pools. An error calls it `name`. */
void kueue_set_resource_groups(json_t *spec, const GPtrArray *pools, const TeamQuota *quota, const char *name,
                               Problems *problems);
