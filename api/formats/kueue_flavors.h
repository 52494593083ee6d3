/* ResourceFlavors as node pools, and what each queue and cohort has in those pools. */
#pragma once

#include "kueue_file.h"

/* Makes or changes the pools, and fills in every object's `pool_quotas`. */
void kueue_import_flavors(KueueFile *file);
