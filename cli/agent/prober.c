/* Looks at the GPUs, and makes the report that heartbeats carry. */
#include "agent.h"
#include "failure_log.h"
#include "inventory.h"
#include "program.h"

/* Someone may be waiting for a busy device. */
#define BUSY_PAUSE_MILLISECONDS 1000

static char *run_nvidia_smi(Agent *agent, const char *first, const char *second, GError **error)
{
    const Program program = {
        .title = "nvidia-smi",
        .arguments = (const char *[]){agent->settings->nvidia_smi, first, second, NULL},
        .timeout_seconds = agent->settings->nvidia_smi_timeout_seconds,
        .abandon = &agent->stopping,
    };
    return program_run(&program, error);
}

static Inventory *probe(Agent *agent, GError **error)
{
    g_autofree char *query = run_nvidia_smi(agent, "-q", "-x", error);
    g_autofree char *list = query ? run_nvidia_smi(agent, "-L", NULL, error) : NULL;
    return list ? inventory_parse(query, list, error) : NULL;
}

static void add_inventory(Agent *agent, json_t *report, const Inventory *inventory)
{
    json_object_set_new(report, "hardware", inventory_hardware(inventory));
    /* The policy as it is after the probe, so that work which was just admitted is not taken for a stray. */
    json_auto_t *policy = agent_policy(agent);
    /* Without placement nothing is booked on a device, so use without a booking means nothing. */
    const json_t *allocations = json_object_get(policy, "allocations");
    if (policy)
        json_object_set_new(report, "busy",
                            allocations ? inventory_busy(inventory, allocations) : json_array());
}

void *prober_run(void *data)
{
    Agent *agent = data;
    g_auto(FailureLog) failures = {.activity = "reading the GPUs"};
    while (!agent->stopping) {
        /* The outcome as it is before the probe, so that a new setup is never reported with old devices. */
        json_auto_t *outcome = agent_outcome(agent);
        json_auto_t *report = json_object();
        json_object_update(report, outcome);

        g_autoptr(GError) error = NULL;
        g_autoptr(Inventory) inventory = probe(agent, &error);
        if (agent->stopping)
            break;
        failure_log_note(&failures, inventory ? NULL : error->message);
        if (inventory)
            add_inventory(agent, report, inventory);
        else
            json_object_set_new(report, "hardwareError", json_string(failures.cause));
        agent_set_report(agent, report);

        bool busy = json_array_size(json_object_get(report, "busy")) > 0;
        wakeup_wait(agent->wakeups[WORKER_PROBER],
                    busy ? BUSY_PAUSE_MILLISECONDS : agent->settings->heartbeat_seconds * 1000);
    }
    return NULL;
}
