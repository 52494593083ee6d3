/* The GPUs of a GKE node config, as a pool's accelerator spec and sharing config. */
#pragma once

#include "draft.h"

typedef struct {
    const char *type;
    int64_t count;    /* per node */
    Part accelerator; /* absent where the machine type implies the GPUs */
} GkeGpus;

/* False if the config has no GPUs, or they are refused. */
bool gke_read_gpus(Draft *draft, Part config, GkeGpus *gpus);
/* `gke_version` is that of the pool's nodes, or NULL. */
void gke_set_hardware(Draft *draft, json_t *pool, const GkeGpus *gpus, const char *gke_version);
