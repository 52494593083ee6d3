/* How to reach the Kubernetes API server: as a kubeconfig file says, or as a pod's service account. */
#pragma once

#include "client.h"

typedef struct Kubeconfig Kubeconfig;

/* Without a `path`, the service account. `context` may be NULL for the file's current one. */
Kubeconfig *kubeconfig_load(const char *path, const char *context, GError **error);
void kubeconfig_free(Kubeconfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Kubeconfig, kubeconfig_free)

/* For one thread at a time. */
Client *kubeconfig_client(Kubeconfig *config);
