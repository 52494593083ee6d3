#include "test_formats_fixture.h"

#include "encode.h"

#define ON(instance) "'allocationPolicy': {'instances': [" instance "]}"
#define TWO_L4 ON("{'policy': {'machineType': 'g2-standard-24'}}")
#define WITH_GPUS(accelerators) "{" ON("{'policy': {'accelerators': [" accelerators "]}}") "}"
#define TASKS(group) "{'taskGroups': [{" group "}], " TWO_L4 "}"

TestSuite(batch_request, .init = importing_start, .fini = importing_stop);

/* `words` are in the request that the job means, or in the errors that refuse it. */
static void expect_outcome(const char *quoted, bool is_judged, const char *words)
{
    g_autofree char *text = g_strdelimit(g_strdup(quoted), "'", '"');
    json_auto_t *job = json_loads(text, 0, NULL);
    g_auto(Problems) problems = PROBLEMS_INIT;
    json_auto_t *request =
        format_request(format_named("batch"), job, &(ImportOptions){0}, importing_fleet(), &problems);
    g_autoptr(GString) errors = g_string_new(NULL);
    problems_encode(errors, NULL, problems.errors);
    g_autofree char *said =
        g_strdelimit(request ? json_dumps(request, 0) : g_strdup(errors->str), "\"", '\'');
    cr_expect((request != NULL) == is_judged && strstr(said, words), "wanted %s, but got %s", words, said);
}

Test(batch_request, a_copy_is_a_vm_that_runs_at_the_same_time_as_the_others)
{
    expect_outcome("{" TWO_L4 "}", true,
                   "'acceleratorType': 'nvidia-l4', 'resources': {'gpu': 2}, 'count': 1,");
    expect_outcome(TASKS("'taskCount': '8'"), true, "'count': 8,");
    expect_outcome(TASKS("'taskCount': 100, 'parallelism': 5, 'task_count_per_node': 2"), true,
                   "'count': 3,");
    expect_outcome(TASKS("'taskCount': 2, 'parallelism': 50"), true, "'count': 2,");
    expect_outcome(TASKS("'taskCount': 9, 'schedulingPolicy': 'IN_ORDER'"), true, "'count': 1,");
    expect_outcome(TASKS("'taskEnvironments': [{}, {}, {}]"), true, "'count': 3,");
}

Test(batch_request, a_vm_needs_the_cpu_and_memory_of_all_its_tasks)
{
    expect_outcome(TASKS("'taskCount': 4, 'taskCountPerNode': 2,"
                         " 'taskSpec': {'computeResource': {'cpuMilli': 1500, 'memoryMib': '1024'}}"),
                   true, "{'gpu': 2, 'cpu': '3000m', 'memory': '2048Mi'}");
}

Test(batch_request, the_priority_and_the_driver_are_the_jobs)
{
    expect_outcome("{'job': {'priority': '10', " TWO_L4 "}}", true, "'priority': 10");
    expect_outcome(WITH_GPUS("{'type': 't4', 'count': 1, 'driverVersion': '550.90.07'}"), true,
                   "'driverVersion': '550.90.07'");
}

Test(batch_request, a_job_whose_size_is_unknown_is_refused)
{
    expect_outcome("{" ON("{'instanceTemplate': 'big'}") "}", false, "instance template");
    expect_outcome("{'taskGroups': []}", false, "no GPUs");
    expect_outcome(TASKS("'taskCount': '${N}'"), false, "placeholder");
    expect_outcome(WITH_GPUS("{'type': 'nvidia-z9', 'count': 1}"), false, "not a known accelerator type");
    expect_outcome(WITH_GPUS("{'type': 't4', 'count': 1}, {'type': 'l4', 'count': 1}"), false,
                   "one kind of GPU");
    expect_outcome("{'jobs': []}", false, "one at a time");
}
