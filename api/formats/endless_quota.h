/* Vendors have no word for a quota without a limit, so people write an enormous number. */
#pragma once

#include "amounts.h"
#include "bounds.h"

/* What such a quota is guaranteed, with GPUs counted whole: more than a team can use, yet so little that a
 * hundred of them add up to what a pool can count. */
#define ENDLESS_QUOTA \
    ((Units){{[GPU] = MAX_GPUS / 100, [CPU] = MAX_MILLICORES / 100, [MEMORY] = MAX_MEMORY_BYTES / 128}})

#define ENDLESS_QUOTA_WARNING "is more than allot can count, and is taken to mean no limit"
