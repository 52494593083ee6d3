/* ClusterQueues as teams, Cohorts as groups, and LocalQueues as a team's namespaces. */
#pragma once

#include "kueue_file.h"

/* The flavors must have been imported. */
void kueue_import_queues(const KueueFile *file);
