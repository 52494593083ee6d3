/* SageMaker's lists of resources by instance type, as amounts by node pool. */
#pragma once

#include "draft.h"

/* Memory is read and written to the millionth of a GiB. */
#define GIB (INT64_C(1) << 30)
#define GIB_DECIMALS 6
#define GIB_UNITS INT64_C(1000000)

typedef enum { AS_GUARANTEES, AS_BORROW_LIMITS } ResourceUse;

/* A new object of pool → amounts. `team` is the one stored under the name, or NULL. */
json_t *sagemaker_resources(Draft *draft, const TeamQuota *team, Part list, ResourceUse use);
