/* The node pool that stands for a SageMaker instance type in the cluster that is imported into. */
#pragma once

#include "draft.h"

/* The pool of the instance type that `source` names, made if it is missing. With `partition`, the pool whose
 * GPUs are divided into that MIG profile. NULL if the type has no GPUs, or is refused. */
const json_t *sagemaker_pool(Draft *draft, Part source, Part partition);
