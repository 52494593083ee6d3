/* The settings that a node must be made to have: its sharing and its driver. */
#pragma once

#include "object.h"

int64_t sharing_partitions(const Sharing *sharing, const AcceleratorType *type);

/* A new Setup, to be cleared by the caller. */
Setup setup_resolve(const NodePool *pool, const AcceleratorSpec *spec, const AcceleratorType *type,
                    const SharingConfig *shared);
Setup setup_copy(const Setup *setup);
/* Leaves it absent. */
void setup_clear(Setup *setup);

static inline int64_t setup_slots_per_gpu(const Setup *setup)
{
    return setup->partitions * (setup->sharing.strategy == SHARING_NONE ? 1 : setup->sharing.clients);
}
