/* A cluster's pools as GKE node pools. */
#pragma once

#include "cloud_export.h"

#define GKE_NAME_RULE ((NameRule){.longest = 40, .needs_letter_first = true})

json_t *gke_export(const ExportOptions *options, const Fleet *fleet, Problems *problems);
