#include "batch_request.h"

#include "batch_gpus.h"
#include "bounds.h"

#define MAX_JOB_PRIORITY 99
#define MAX_TASKS_PER_VM 1000
#define MIB (INT64_C(1) << 20)

/* In the order of the API's enum. */
enum { POLICY_UNSPECIFIED, POLICY_AS_SOON_AS_POSSIBLE, POLICY_IN_ORDER };
static const char *const POLICY_CHOICES[] = {"SCHEDULING_POLICY_UNSPECIFIED", "AS_SOON_AS_POSSIBLE",
                                             "IN_ORDER", NULL};

/* As in any protocol buffer, 0 is a number that was left out. */
static int64_t stated(Part part, int64_t most)
{
    int64_t number = part_integer(part, 0, most);
    return MAX(number, 0);
}

static int64_t tasks_at_once(Part group)
{
    int64_t listed = (int64_t)json_array_size(part_get(group, "taskEnvironments").json);
    int64_t tasks = listed ? listed : stated(part_get(group, "taskCount"), G_MAXINT32);
    int64_t parallelism = stated(part_get(group, "parallelism"), G_MAXINT32);
    if (part_enum(part_get(group, "schedulingPolicy"), POLICY_CHOICES) == POLICY_IN_ORDER)
        return 1;
    if (tasks && parallelism)
        return MIN(tasks, parallelism);
    return parallelism ? parallelism : MAX(tasks, 1);
}

static void add_tasks(json_t *request, Part groups)
{
    if (part_count(groups) > 1)
        part_refuse(groups, "a Batch job has one task group, but this has %zu", part_count(groups));
    Part group = part_item(groups, 0);
    int64_t tasks = tasks_at_once(group);
    int64_t most_per_vm = stated(part_get(group, "taskCountPerNode"), MAX_TASKS_PER_VM);
    int64_t per_vm = CLAMP(most_per_vm, 1, tasks);
    int64_t vms = (tasks + per_vm - 1) / per_vm;
    if (vms > MAX_COPIES)
        part_refuse(group,
                    "the job runs on %" G_GINT64_FORMAT " VMs at once, but a request has at most %d copies",
                    vms, MAX_COPIES);
    json_object_set_new(request, "count", json_integer(vms));

    Part task = part_get(part_get(group, "taskSpec"), "computeResource");
    int64_t millicores = per_vm * stated(part_get(task, "cpuMilli"), MAX_MILLICORES / MAX_TASKS_PER_VM);
    int64_t mebibytes =
        per_vm * stated(part_get(task, "memoryMib"), MAX_MEMORY_BYTES / MIB / MAX_TASKS_PER_VM);
    json_t *resources = member_object(request, "resources");
    if (millicores)
        json_object_set_new(resources, "cpu", json_sprintf("%" G_GINT64_FORMAT "m", millicores));
    if (mebibytes)
        json_object_set_new(resources, "memory", json_sprintf("%" G_GINT64_FORMAT "Mi", mebibytes));
}

static void add_gpus(Draft *draft, json_t *request, Part instances)
{
    if (part_count(instances) > 1)
        part_warn(part_item(instances, 1), "Batch uses only the first of instances, so only that is judged");
    size_t errors_before = draft->problems->error_count;
    g_autoptr(GArray) all = batch_gpus(draft, part_item(instances, 0));
    if (all->len == 0) {
        if (draft->problems->error_count == errors_before)
            part_refuse(instances, BATCH_NO_GPUS);
        return;
    }
    if (all->len > 1)
        part_refuse(g_array_index(all, VmGpus, 1).source, "a VM has one kind of GPU; list one accelerator");
    const VmGpus *gpus = &g_array_index(all, VmGpus, 0);
    if (!fleet_get(draft->fleet, KIND_ACCELERATOR_TYPE, gpus->type))
        part_refuse(gpus->source, "%s is not a known accelerator type, so no pool has it", gpus->type);
    member_set_text(request, "acceleratorType", gpus->type);
    member_set_text(request, "driverVersion", gpus->driver_version);
    json_object_set_new(member_object(request, "resources"), "gpu", json_integer(gpus->count));
}

json_t *batch_request(Draft *draft, Part document)
{
    if (PART_HAS(document, "jobs")) {
        part_refuse(part_get(document, "jobs"), "this is a list of jobs; evaluate one at a time");
        return NULL;
    }
    Part job = part_unwrap(document, "job");
    json_t *request = json_object();
    add_gpus(draft, request, batch_instances(job));
    add_tasks(request, part_get(job, "taskGroups"));
    json_object_set_new(request, "priority",
                        json_integer(stated(part_get(job, "priority"), MAX_JOB_PRIORITY)));
    return request;
}
