#include "setup.h"

#include "kinds.h"

#define VERSION_LENGTH 16

int64_t sharing_partitions(const Sharing *sharing, const AcceleratorType *type)
{
    const MigProfile *profile =
        sharing->partition_size ? MAP_FIND(type->mig_profiles, sharing->partition_size) : NULL;
    return profile ? profile->partitions : 1;
}

Setup setup_resolve(const NodePool *pool, const AcceleratorSpec *spec, const AcceleratorType *type,
                    const SharingConfig *shared)
{
    Sharing sharing = shared ? shared->sharing : (Sharing){.clients = ABSENT};

    bool installs =
        (pool->install_gpu_drivers ? pool->install_gpu_drivers : spec->install_gpu_drivers) == FLAG_TRUE;
    int64_t partitions = sharing_partitions(&sharing, type);

    g_autofree char *content = g_strdup_printf(
        "%s %" G_GINT64_FORMAT " %s %" G_GINT64_FORMAT " %s %d", SHARING_STRATEGY_NAMES[sharing.strategy],
        MAX(1, sharing.clients), sharing.partition_size ? sharing.partition_size : "", partitions,
        spec->driver_version ? spec->driver_version : "", installs);
    g_autofree char *version = g_compute_checksum_for_string(G_CHECKSUM_SHA256, content, -1);
    version[VERSION_LENGTH] = '\0';
    return setup_copy(
        &(Setup){version, sharing, partitions, spec->driver_version, installs ? FLAG_TRUE : FLAG_FALSE});
}

Setup setup_copy(const Setup *setup)
{
    Setup copy = *setup;
    record_detach(SETUP_FIELDS, &copy);
    return copy;
}

void setup_clear(Setup *setup)
{
    record_reset(SETUP_FIELDS, setup);
}
