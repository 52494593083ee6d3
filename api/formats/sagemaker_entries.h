/* A team's amounts in a pool, as an entry of one of SageMaker's lists of resources. */
#pragma once

#include "pool.h"
#include "sagemaker_resources.h"

AmountsByPool sagemaker_amounts(const TeamQuota *team, ResourceUse use);

/* Why no entry can stand for this pool, to follow "since"; NULL if one can. */
char *sagemaker_obstacle(const Fleet *fleet, const Pool *pool);

/* Whether the pool has the GPUs that SageMaker gives its instance type, as far as that is known. */
bool sagemaker_agrees_on_gpus(const Pool *pool);

/* A new entry, for a pool without an obstacle that the team's list names. It is not exact if it had to be
 * rounded down to whole GPUs, or an unlimited amount had to be bounded. */
json_t *sagemaker_entry(const Pool *pool, const TeamQuota *team, ResourceUse use, bool *is_exact);
