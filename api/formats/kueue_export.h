/* A cluster as the objects that make Kueue keep the same quotas. */
#pragma once

#include "formats.h"

json_t *kueue_export(const ExportOptions *options, const Fleet *fleet, Problems *problems);
