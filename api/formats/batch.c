/* Google Cloud Batch: the GPUs that a job asks of each VM are an accelerator spec. */
#include "vendors.h"

#include "bounds.h"
#include "draft_type.h"
#include "google_machines.h"
#include "legal_name.h"
#include "spelling.h"
#include "version.h"

typedef struct {
    Draft *draft;
    const char *name; /* NULL if neither the job nor the request gives one */
    Part name_at;
    unsigned spec_count;
} Job;

typedef struct {
    const char *type;
    int64_t count;
    const char *driver_version;
    OptionalFlag install_drivers;
} VmGpus;

/* A job without a name gets a spec that is named for what it says, so that like jobs share one. */
static json_t *define_spec(Job *job, const VmGpus *gpus)
{
    job->spec_count++;
    if (!job->name) {
        g_autofree char *name = legal_name("batch-%s-x%" G_GINT64_FORMAT "-%s", gpus->type, gpus->count,
                                           gpus->driver_version ? gpus->driver_version : "");
        return draft_edit(job->draft, KIND_ACCELERATOR_SPEC, name);
    }
    g_autofree char *name =
        job->spec_count == 1 ? g_strdup(job->name) : g_strdup_printf("%s-%u", job->name, job->spec_count);
    return draft_define(job->draft, KIND_ACCELERATOR_SPEC, name, job->name_at);
}

static void add_spec(Job *job, const VmGpus *gpus)
{
    json_t *spec = define_spec(job, gpus);
    if (!spec)
        return;
    member_set_text(spec, "type", gpus->type);
    json_object_set_new(spec, "count", json_integer(gpus->count));
    member_set_text(spec, "driverVersion", gpus->driver_version);
    member_set_flag(spec, "installGpuDrivers", gpus->install_drivers);
}

static const char *read_driver_version(const Draft *draft, const char *type, Part source)
{
    const char *version = part_text(source);
    if (!version || spelled_alike(version, VERSION_DEFAULT) || spelled_alike(version, VERSION_LATEST))
        return version;
    const AcceleratorType *known = fleet_get(draft->fleet, KIND_ACCELERATOR_TYPE, type);
    if (!version_is_known(version))
        part_refuse_value(source, "it must be a version such as 550.90.07");
    else if (known && known->min_driver_version && version_compare(version, known->min_driver_version) < 0)
        part_refuse_value(source, "%s needs at least %s", type, known->min_driver_version);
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

static void import_accelerator(Job *job, Part accelerator, Part machine_type, OptionalFlag install_drivers)
{
    PART_EXPECT_ONLY(accelerator, "type", "count", "driverVersion", "installGpuDrivers");
    Part count = part_get(accelerator, "count");
    VmGpus gpus = {.type = draft_type_at(job->draft, part_get(accelerator, "type"))};
    gpus.count = part_integer(count, 1, MAX_GPUS_PER_NODE);
    if (gpus.count == ABSENT)
        part_refuse(count, "count is required: the number of GPUs on each VM");
    gpus.driver_version = read_driver_version(job->draft, gpus.type, part_get(accelerator, "driverVersion"));

    Part deprecated = part_get(accelerator, "installGpuDrivers");
    OptionalFlag inner = part_flag(deprecated);
    gpus.install_drivers = install_drivers == FLAG_ABSENT ? inner : install_drivers;
    if (inner != FLAG_ABSENT && inner != gpus.install_drivers)
        part_warn(deprecated,
                  "installGpuDrivers is deprecated on an accelerator; the instance's own is used");

    if (!gpus.type || gpus.count == ABSENT)
        return;
    warn_of_conflict(&gpus, machine_type);
    add_spec(job, &gpus);
}

static void import_instance(Job *job, Part instance)
{
    Part template = part_get(instance, "instanceTemplate");
    if (part_text(template)) {
        part_refuse_value(template, "allot cannot see the GPUs in an instance template; "
                                    "give a policy with accelerators or a machineType in its place");
        return;
    }
    Part policy = part_get(instance, "policy");
    Part machine_type = part_get(policy, "machineType");
    Part accelerators = part_get(policy, "accelerators");
    OptionalFlag install_drivers = part_flag(part_get(instance, "installGpuDrivers"));
    size_t count = part_count(accelerators);
    for (size_t i = 0; i < count; i++)
        import_accelerator(job, part_item(accelerators, i), machine_type, install_drivers);

    const Machine *machine = count == 0 ? machine_at(machine_type) : NULL;
    if (machine)
        add_spec(job, &(VmGpus){.type = draft_type(job->draft, machine->accelerator_type, machine_type),
                                .count = machine->gpus,
                                .install_drivers = install_drivers});
}

static Part find_instances(Part job)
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

/* `id` is the name that a request to create the job gives it. */
static void import_job(Draft *draft, Part source, Part id)
{
    Job job = {.draft = draft, .name_at = id.json ? id : part_get(source, "name")};
    job.name = said_or_supplied(job.name_at, part_path_end(job.name_at), "name", draft->options->name);

    size_t errors_before = draft->problems->error_count;
    Part instances = find_instances(source);
    for (size_t i = 0; i < part_count(instances); i++)
        import_instance(&job, part_item(instances, i));
    if (job.spec_count > 0 || draft->problems->error_count > errors_before)
        return;
    /* A list of a project's jobs is worth importing for those that do have GPUs. */
    if (g_str_equal(source.name, "jobs"))
        part_warn(instances, "the job at %s asks for no GPUs, so it is passed over", source.pointer);
    else
        part_refuse(
            instances,
            "the job asks for no GPUs: it has no accelerators, nor a machineType that comes with them");
}

static bool is_job(Part document)
{
    return PART_HAS(document, "taskGroups", "allocationPolicy", "instances");
}

static bool recognises(Part document)
{
    return is_job(document) || json_is_array(json_object_get(document.json, "jobs")) ||
           is_job(part_entry(document, "job"));
}

static void import(Draft *draft, Part document)
{
    Part jobs = is_job(document) || PART_HAS(document, "job") ? part_unwrap(document, "job")
                                                              : part_get(document, "jobs");
    for (size_t i = 0; i < part_count(jobs); i++)
        import_job(draft, part_item(jobs, i), part_get(document, "jobId"));
}

const Format BATCH_FORMAT = {
    .name = "batch",
    .subject = "a Google Cloud Batch job",
    .hallmarks = "allocationPolicy or taskGroups",
    .recognises = recognises,
    .import = import,
};
