/* How a node's GPUs are shared, as the documents that the vendors' software on that node reads. */
#pragma once

#include "object.h"

#include <jansson.h>

/* For NVIDIA's Kubernetes device plugin. */
json_t *device_plugin_config(const Sharing *sharing);

/* For nvidia-mig-parted: one config, called `name`. `partitions` is how many fit on a GPU. */
json_t *mig_parted_config(const char *name, const Sharing *sharing, int64_t partitions);

/* GKE's gpu_config.json. */
json_t *gke_gpu_config(const Sharing *sharing);
