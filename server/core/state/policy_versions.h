/* The versions of a node's or a pool's policy, without teams and with. The first reader to work one out
 * leaves it for the others, and whatever could change the policy forgets both. */
#pragma once

#include <glib.h>
#include <stdatomic.h>

typedef struct {
    _Atomic(char *) of[2];
} PolicyVersions;

static inline void policy_versions_forget(PolicyVersions *versions)
{
    for (size_t i = 0; i < G_N_ELEMENTS(versions->of); i++)
        if (versions->of[i])
            g_free(atomic_exchange(&versions->of[i], NULL));
}
