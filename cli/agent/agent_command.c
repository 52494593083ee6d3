#include "agent_command.h"

#include "agent.h"
#include "command.h"
#include "stop_signals.h"
#include "webhook_receiver.h"

static const struct {
    const char *name;
    GThreadFunc run;
} WORKERS[WORKER_COUNT] = {
    [WORKER_POLLER] = {"poller", poller_run},
    [WORKER_APPLIER] = {"applier", applier_run},
    [WORKER_PROBER] = {"prober", prober_run},
    [WORKER_REPORTER] = {"reporter", reporter_run},
};

static void work_until_signalled(Agent *agent)
{
    GThread *threads[WORKER_COUNT];
    for (Worker worker = 0; worker < WORKER_COUNT; worker++)
        threads[worker] = g_thread_new(WORKERS[worker].name, WORKERS[worker].run, agent);
    while (!stop_signals_await(G_MAXINT))
        continue;
    agent_stop(agent);
    for (Worker worker = 0; worker < WORKER_COUNT; worker++)
        g_thread_join(threads[worker]);
}

static void print_message(const char *library, GLogLevelFlags flags, const char *message, void *data)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    if (library)
        g_log_default_handler(library, flags, message, data);
    else
        g_printerr("allot agent: %s\n", valid);
}

int command_agent(int argc, char **argv)
{
    g_auto(AgentSettings) settings = {0};
    if (!agent_settings_parse(&settings, argc, argv))
        return EXIT_USAGE;
    /* Each worker makes a client of its own. This one finds out whether they can. */
    g_autoptr(GError) error = NULL;
    g_autoptr(Client) client = client_new(&settings.client, &error);
    if (!client)
        return command_fail(EXIT_USAGE, "%s", error->message);
    g_autoptr(StateDir) state = state_dir_open(settings.state_dir, &error);
    if (!state)
        return command_fail(EXIT_FAILED, "%s", error->message);

    stop_signals_block(false);
    g_log_set_default_handler(print_message, NULL);
    g_auto(Agent) agent;
    agent_init(&agent, &settings, state);
    g_autoptr(WebhookReceiver) receiver =
        settings.webhook_listen ? webhook_receiver_open(&agent, &error) : NULL;
    if (error)
        return command_fail(EXIT_FAILED, "%s", error->message);
    agent.webhook = receiver ? webhook_receiver_subscription(receiver) : NULL;
    g_message("running for node %s", settings.node);
    work_until_signalled(&agent);
    return EXIT_OK;
}
