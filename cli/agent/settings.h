/* What the operator asked of the agent. */
#pragma once

#include "client.h"
#include "outputs.h"

typedef struct {
    ClientOptions client;
    char *node;
    char *node_pool;
    char *state_dir;
    char *outputs[OUTPUT_COUNT]; /* absolute paths; NULL for those not asked for */
    char **reload;               /* the command's words, or NULL */
    int reload_timeout_seconds;
    char *nvidia_smi;
    int nvidia_smi_timeout_seconds;
    int heartbeat_seconds;
    char *webhook_listen;
    char *webhook_url;
} AgentSettings;

/* Fills in the defaults. Prints what is wrong, if anything is. */
bool agent_settings_parse(AgentSettings *settings, int argc, char **argv);
void agent_settings_clear(AgentSettings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AgentSettings, agent_settings_clear)
