/* The Kubernetes objects in which other documents come: lists, and resources that an operator makes in a
 * cloud. Nothing here refuses anything. */
#pragma once

#include "part.h"

bool kubernetes_is_kind(Part document, const char *kind);

/* The documents in an array, or in what `kubectl get` prints for several objects. Absent for anything else.
 */
Part kubernetes_items(Part document);

/* What an object of Config Connector or Crossplane asks the cloud for. Absent unless its apiVersion starts
 * with `api_group`, which may be NULL. */
Part kubernetes_cloud_spec(Part document, const char *api_group);
/* A new copy of that, with the `name` that the resource has in the cloud. */
json_t *kubernetes_named_spec(Part document, Part spec);
