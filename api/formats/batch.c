/* Google Cloud Batch: the GPUs that a job asks of each VM are an accelerator spec. */
#include "vendors.h"

#include "batch_export.h"
#include "batch_gpus.h"
#include "batch_request.h"
#include "draft_item.h"
#include "legal_name.h"

typedef struct {
    Draft *draft;
    const char *name; /* NULL if neither the job nor the request gives one */
    Part name_at;
    unsigned spec_count;
} Job;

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

/* `id` is the name that a request to create the job gives it. */
static void import_job(Draft *draft, Part source, Part id)
{
    Job job = {.draft = draft, .name_at = id.json ? id : part_get(source, "name")};
    job.name = said_or_supplied(job.name_at, part_path_end(job.name_at), "name", draft->options->name);
    job.name = dashed_name_origin(draft->fleet, KIND_ACCELERATOR_SPEC, job.name, BATCH_NAME_RULE);
    if (!draft_item_begin(draft, source, "the job", job.name))
        return;

    size_t errors_before = draft->problems->error_count;
    Part instances = batch_instances(source);
    for (size_t i = 0; i < part_count(instances); i++) {
        g_autoptr(GArray) all = batch_gpus(draft, part_item(instances, i));
        for (guint j = 0; j < all->len; j++)
            add_spec(&job, &g_array_index(all, VmGpus, j));
    }
    if (job.spec_count > 0 || draft->problems->error_count > errors_before)
        return;
    /* A list of a project's jobs is worth importing for those that do have GPUs. */
    if (g_str_equal(source.name, "jobs"))
        part_warn(instances, "the job at %s asks for no GPUs, so it is passed over", source.pointer);
    else
        part_refuse(instances, BATCH_NO_GPUS);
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
    .known_by = "allocationPolicy or taskGroups",
    .api_group = "batch.",
    .recognises = recognises,
    .import = import,
    .export = batch_export,
    .syntax = SYNTAX_JSON,
    .request = batch_request,
};
