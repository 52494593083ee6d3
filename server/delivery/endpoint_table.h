/* All the endpoints, kept in step with the fleet's webhooks, and the order in which they are due. */
#pragma once

#include "endpoint.h"
#include "store.h"

/* The objects that have changed since the table was last updated. */
typedef struct {
    GHashTable *names[KIND_COUNT]; /* sets, for webhooks, nodes and pools */
    bool everything;
} ChangedNames;

ChangedNames changed_names_new(void);
void changed_names_clear(ChangedNames *changed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChangedNames, changed_names_clear)

typedef struct {
    GHashTable *endpoints; /* by name */
    GPtrArray *for_events;
    GSequence *schedule;        /* the endpoints that have work and no attempt under way, by retry_at */
    GHashTable *saved_statuses; /* by name, while another server sends */
} EndpointTable;

EndpointTable endpoint_table_new(void);
void endpoint_table_clear(EndpointTable *table);

void endpoint_table_update(EndpointTable *table, const Fleet *fleet, const ChangedNames *changed);
void endpoint_table_restore(EndpointTable *table, const GArray *progress);
/* For a server that does not lead. */
void endpoint_table_set_saved_statuses(EndpointTable *table, const GArray *progress);
void endpoint_table_forget_deleted(EndpointTable *table, const Fleet *fleet, const ChangedNames *changed);
void endpoint_table_encode_status(const EndpointTable *table, GString *out, const Webhook *webhook);
/* A new list of WebhookProgress for the endpoints that have got further since the last call. */
GArray *endpoint_table_take_unsaved(EndpointTable *table);

/* Call after anything about an endpoint changes. */
void endpoint_table_schedule(EndpointTable *table, Endpoint *endpoint);
/* NULL if none has work. */
Endpoint *endpoint_table_first(const EndpointTable *table);
