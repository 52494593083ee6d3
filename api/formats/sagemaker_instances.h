/* SageMaker's GPU instance types. Each name may be given with or without its "ml." prefix. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name;
    const char *accelerator_type;
    int64_t gpus;
    int64_t cores;
    int64_t memory_gib;
} Instance;

/* NULL if it is not one of the known GPU instance types. */
const Instance *instance_named(const char *name);
/* The smallest instance type with exactly these GPUs, or NULL. */
const Instance *instance_with(const char *accelerator_type, int64_t gpus);

bool instance_names_match(const char *left, const char *right);
/* Whether SageMaker could have a quota for it. */
bool instance_is_sagemakers(const char *name);
/* Whether it belongs to a family that is known to have no GPUs. */
bool instance_lacks_gpus(const char *name);
