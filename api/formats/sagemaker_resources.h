/* SageMaker's lists of resources by instance type, as amounts by node pool. */
#pragma once

#include "draft.h"

typedef enum { AS_GUARANTEES, AS_BORROW_LIMITS } ResourceUse;

/* A new object of pool → amounts. */
json_t *sagemaker_resources(Draft *draft, Part list, ResourceUse use);
