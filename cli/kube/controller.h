/* `allot kube`: what its threads share, and the threads. */
#pragma once

#include "bell.h"
#include "mirror.h"

#include <stdatomic.h>

typedef struct {
    ClientOptions allot;
    char *cluster;
    gboolean observe;
    int resync_seconds;
    char *plugin_namespace; /* of the device plugin's ConfigMap; NULL to leave the plugin alone */
    char *plugin_config_map;

    Kubeconfig *kubeconfig;
    Agenda *agenda;
    Mirror *mirror;
    char *_Atomic identity; /* its user name in Kubernetes, once known */

    atomic_bool stopping;
    Bell stopped;     /* never heard, so it interrupts every call from then on */
    Bell resync_bell; /* for the follower */
    Bell nodes_bell;  /* for the node keeper */
} Controller;

Links controller_links(Controller *controller);
/* Whether it is to stop. */
bool controller_sleep(Controller *controller, int milliseconds);

/* Each takes the Controller. */
void *pod_watch_run(void *data);
void *node_watch_run(void *data);
void *follower_run(void *data);
void *booker_run(void *data);
void *node_keeper_run(void *data);
