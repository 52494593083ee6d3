/* Finds the best valid set among some possible victims, by branch and bound. */
#pragma once

#include "eviction.h"

typedef struct {
    Victim victim;
    const void *alike; /* choices with the same one, unless it is NULL, differ only in age */
} Choice;

/* Leaves in `eviction`, which must have no victims, the set with the fewest GPUs, then the fewest victims,
 * then the most recent ones. Gives the best so far once it has taken `*budget` steps, which it subtracts. */
bool victim_search(Eviction *eviction, GArray *choices, int64_t *budget);
