/* The GPUs that a Batch job asks of each VM. */
#pragma once

#include "draft.h"

#define BATCH_NO_GPUS \
    "the job asks for no GPUs: it has no accelerators, nor a machineType that comes with them"

typedef struct {
    const char *type;
    int64_t count;
    const char *driver_version;
    OptionalFlag install_drivers;
    Part source; /* where the type is written, or implied */
} VmGpus;

/* The job's list of instance policies. */
Part batch_instances(Part job);

/* A new array of VmGpus: one for each accelerator of an instance that is not refused. */
GArray *batch_gpus(Draft *draft, Part instance);
