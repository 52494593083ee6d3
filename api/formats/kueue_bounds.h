/* Keeps the quotas of a file within what a pool can add up. */
#pragma once

#include "kueue_file.h"

/* The most of a resource that a pool counts, in the units of its Kueue quotas. */
int64_t kueue_most(Draft *draft, const char *pool, Resource resource);

/* Where a pool's nominal quotas add up to that much, cuts the enormous ones down, with a warning for each. */
void kueue_bound_quotas(const KueueFile *file);
