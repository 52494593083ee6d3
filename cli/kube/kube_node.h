/* What matters of a Kubernetes node, as JSON: {name, labels, gpus: {RESOURCE: COUNT}, ready, cordoned}. And
 * whether a pod could be scheduled on one. */
#pragma once

#include "pod.h"

json_t *kube_node_read(const json_t *document);

/* Whether `labels` has each of `wanted`, with the same value. */
bool labels_include(const json_t *labels, const json_t *wanted);

typedef enum { FITS_NOT, FITS_PERHAPS, FITS } Fit;
/* By its node selector and required affinity. */
Fit pod_fits_node(const Pod *pod, const json_t *node);
/* The same for any node that has these labels, and perhaps others. */
Fit pod_fits_labels(const Pod *pod, const json_t *labels);
