/* The GPUs that a node can compute on, and which of them are in use. */
#pragma once

#include <glib.h>
#include <jansson.h>

typedef struct Inventory Inventory;

/* From the output of `nvidia-smi -q -x` and of `nvidia-smi -L`. */
Inventory *inventory_parse(const char *query_text, const char *list_text, GError **error);
void inventory_free(Inventory *inventory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inventory, inventory_free)

/* A heartbeat's `hardware`. */
json_t *inventory_hardware(const Inventory *inventory);

/* A heartbeat's `busy`: the devices in use that none of a policy's admitted `allocations` has. */
json_t *inventory_busy(const Inventory *inventory, const json_t *allocations);
