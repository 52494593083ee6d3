/* Sends heartbeats: the latest report, when it changes and at the heartbeat's pace. */
#include "agent.h"
#include "backoff.h"
#include "failure_log.h"

#define CALL_TIMEOUT_SECONDS 15

void *reporter_run(void *data)
{
    Agent *agent = data;
    const int period = agent->settings->heartbeat_seconds * 1000;
    g_autoptr(Client) client = client_new(&agent->settings->client, NULL);
    g_autofree char *path = client_path("nodes", agent->settings->node, "/status");
    g_auto(FailureLog) failures = {.activity = "sending a heartbeat"};
    Backoff backoff = {.first_milliseconds = 500, .longest_milliseconds = period};
    for (int pause = period;;) {
        wakeup_wait(agent->wakeups[WORKER_REPORTER], pause);
        if (agent->stopping)
            return NULL;
        /* There is none until the first probe ends, and an unseen node should not count as ready. */
        json_auto_t *report = agent_report(agent);
        if (!report)
            continue;
        g_auto(Reply) reply = client_call(client, &(Call){.method = "PUT",
                                                          .path = path,
                                                          .body = report,
                                                          .timeout_seconds = CALL_TIMEOUT_SECONDS,
                                                          .interrupt = agent->stopped.descriptor});
        if (reply.interrupted)
            return NULL;
        failure_log_note(&failures, reply.error);
        if (!reply.error)
            backoff_reset(&backoff);
        /* Jitter spreads out a fleet that was started all at once. */
        pause = reply.error ? backoff_next(&backoff) : g_random_int_range(period - period / 10, period + 1);
    }
}
