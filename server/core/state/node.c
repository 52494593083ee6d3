#include "node.h"

#include "kinds.h"
#include "version.h"

const Setup *node_setup(const Node *node, const Pool *pool)
{
    return node_is_pinned(node) ? &node->status.pinned : &pool->setup;
}

const char *node_rollout_stage(const Node *node)
{
    if (node_is_in_wave(node))
        return node_is_pinned(node) ? "DRAINING" : "APPLYING";
    return node_is_pinned(node) ? "WAITING" : NULL;
}

bool node_failed_setup(const Node *node, const Setup *setup)
{
    const NodeReport *report = &node->status.report;
    return report->error && (!report->failed_setup || g_str_equal(report->failed_setup, setup->version));
}

bool node_hardware_is_known(const Node *node)
{
    return !field_is_absent(&(Field){.type = FIELD_RECORD, .fields = HARDWARE_FIELDS},
                            &node->status.report.hardware);
}

const Gpu *node_gpu(const Node *node, int64_t index)
{
    FOR_EACH (gpu, node->status.report.hardware.gpus)
        if (gpu->index == index)
            return gpu;
    return NULL;
}

/* "NVIDIA H200 NVL" is an "NVIDIA H200", but an "NVIDIA L40S" is not an "NVIDIA L4". */
static bool is_product_of(const AcceleratorType *type, const char *product)
{
    FOR_EACH (name, type->product_names)
        if (g_ascii_strncasecmp(product, *name, strlen(*name)) == 0 &&
            !g_ascii_isalnum(product[strlen(*name)]))
            return true;
    return type->product_names.count == 0;
}

static void drift_clear(void *data)
{
    g_free(((Drift *)data)->expected);
    g_free(((Drift *)data)->actual);
}

static void add_drift(GArray *drifts, Drift drift)
{
    g_array_append_val(drifts, drift);
}

static void find_partition_drift(GArray *drifts, const Hardware *hardware, const Setup *setup)
{
    const char *size = setup->sharing.partition_size;
    FOR_EACH (gpu, hardware->gpus) {
        if (gpu->mig_devices.count == (size ? (size_t)setup->partitions : 0))
            continue;
        add_drift(
            drifts,
            (Drift){"migDevices",
                    size ? g_strdup_printf("%" G_GINT64_FORMAT " of %s", setup->partitions, size)
                         : g_strdup("none"),
                    g_strdup_printf("%zu on GPU %" G_GINT64_FORMAT, gpu->mig_devices.count, gpu->index)});
        return;
    }
}

GArray *node_drift(const Node *node, const Pool *pool)
{
    GArray *drifts = g_array_new(FALSE, FALSE, sizeof(Drift));
    g_array_set_clear_func(drifts, drift_clear);
    const Hardware *hardware = &node->status.report.hardware;
    const Setup *setup = node_setup(node, pool);
    if (!node_hardware_is_known(node))
        return drifts;

    FOR_EACH (gpu, hardware->gpus) {
        if (gpu->product && !is_product_of(pool->type, gpu->product)) {
            add_drift(drifts, (Drift){"model", g_strdup(pool->type->meta.name), g_strdup(gpu->product)});
            break;
        }
    }
    if (hardware->gpus.count != (size_t)pool->spec->count)
        add_drift(drifts, (Drift){"count", g_strdup_printf("%" G_GINT64_FORMAT, pool->spec->count),
                                  g_strdup_printf("%zu", hardware->gpus.count)});
    const char *least =
        version_is_known(setup->driver_version) ? setup->driver_version : pool->type->min_driver_version;
    if (least && version_is_known(hardware->driver_version) &&
        version_compare(hardware->driver_version, least) < 0)
        add_drift(drifts, (Drift){"driverVersion", g_strconcat("at least ", least, NULL),
                                  g_strdup(hardware->driver_version)});
    find_partition_drift(drifts, hardware, setup);
    return drifts;
}
