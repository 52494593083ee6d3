/* A cluster's sharing configs, for NVIDIA's device plugin and for mig-parted. */
#pragma once

#include "formats.h"

/* PROFILE=COUNT, as imported, for a profile that no accelerator type could supply the count of. */
#define PARTITIONS_ANNOTATION "mig-parted/partitions"

/* A ConfigMap with a key for each sharing config, or the one that is named, bare. */
json_t *device_plugin_export(const ExportOptions *options, const Fleet *fleet, Problems *problems);

json_t *mig_parted_export(const ExportOptions *options, const Fleet *fleet, Problems *problems);
