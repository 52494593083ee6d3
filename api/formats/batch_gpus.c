#include "batch_gpus.h"

#include "bounds.h"
#include "draft_item.h"
#include "draft_type.h"
#include "google_machines.h"
#include "spelling.h"
#include "version.h"

static const char *read_driver_version(const Draft *draft, const char *type, Part source)
{
    const char *version = part_text(source);
    if (!version || spelled_alike(version, VERSION_DEFAULT) || spelled_alike(version, VERSION_LATEST))
        return version;
    const AcceleratorType *known = fleet_get(draft->fleet, KIND_ACCELERATOR_TYPE, type);
    if (!version_is_known(version))
        part_refuse_value(source, "it must be a version such as 550.90.07");
    else if (known && known->min_driver_version && version_compare(version, known->min_driver_version) < 0)
        draft_item_decline(draft, source, "%s needs at least %s", type, known->min_driver_version);
    return version;
}

static void warn_of_conflict(const VmGpus *gpus, Part machine_type)
{
    const Machine *machine = machine_named(part_path_end(machine_type));
    if (machine && (machine->gpus != gpus->count || !g_str_equal(machine->accelerator_type, gpus->type)))
        part_warn(machine_type,
                  "%s comes with %" G_GINT64_FORMAT " of %s, but the job's own accelerators are used",
                  machine->name, machine->gpus, machine->accelerator_type);
}

static void add_accelerator(Draft *draft, GArray *all, Part accelerator, Part machine_type,
                            OptionalFlag install_drivers)
{
    PART_EXPECT_ONLY(accelerator, "type", "count", "driverVersion", "installGpuDrivers");
    Part count = part_get(accelerator, "count");
    VmGpus gpus = {.source = part_get(accelerator, "type")};
    gpus.type = draft_type_at(draft, gpus.source);
    gpus.count = part_integer(count, 1, MAX_GPUS_PER_NODE);
    if (gpus.count == ABSENT)
        part_refuse(count, "count is required: the number of GPUs on each VM");
    gpus.driver_version = read_driver_version(draft, gpus.type, part_get(accelerator, "driverVersion"));

    Part deprecated = part_get(accelerator, "installGpuDrivers");
    OptionalFlag inner = part_flag(deprecated);
    gpus.install_drivers = install_drivers == FLAG_ABSENT ? inner : install_drivers;
    if (inner != FLAG_ABSENT && inner != gpus.install_drivers)
        part_warn(deprecated,
                  "installGpuDrivers is deprecated on an accelerator; the instance's own is used");

    if (!gpus.type || gpus.count == ABSENT)
        return;
    warn_of_conflict(&gpus, machine_type);
    g_array_append_val(all, gpus);
}

GArray *batch_gpus(Draft *draft, Part instance)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(VmGpus));
    Part template = part_get(instance, "instanceTemplate");
    if (part_text(template)) {
        draft_item_decline(draft, template,
                           "allot cannot see the GPUs in an instance template; "
                           "give a policy with accelerators or a machineType in its place");
        return all;
    }
    Part policy = part_get(instance, "policy");
    Part machine_type = part_get(policy, "machineType");
    Part accelerators = part_get(policy, "accelerators");
    OptionalFlag install_drivers = part_flag(part_get(instance, "installGpuDrivers"));
    size_t count = part_count(accelerators);
    for (size_t i = 0; i < count; i++)
        add_accelerator(draft, all, part_item(accelerators, i), machine_type, install_drivers);

    const Machine *machine = count == 0 ? machine_at(draft, machine_type) : NULL;
    if (!machine)
        return all;
    VmGpus implied = {.type = draft_type(draft, machine->accelerator_type, machine_type),
                      .count = machine->gpus,
                      .install_drivers = install_drivers,
                      .source = machine_type};
    return g_array_append_val(all, implied);
}

Part batch_instances(Part job)
{
    Part instances = part_get(part_get(job, "allocationPolicy"), "instances");
    if (instances.json || !PART_HAS(job, "instances"))
        return instances;
    /* YAML that has lost its indentation still has only one meaning. */
    instances = part_get(job, "instances");
    if (PART_HAS(job, "taskGroups"))
        part_warn(instances,
                  "instances belongs under allocationPolicy, and is read as if it were indented there");
    return instances;
}
