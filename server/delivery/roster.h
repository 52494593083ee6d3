/* All the endpoints, kept in step with the fleet's webhooks, and the order in which they are due. */
#pragma once

#include "endpoint.h"
#include "store.h"

/* What has happened since the roster last looked. */
typedef struct {
    GHashTable *names[KIND_COUNT]; /* sets, for webhooks, nodes and pools */
    bool everything;
} News;

News news_new(void);
void news_clear(News *news);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(News, news_clear)

typedef struct {
    GHashTable *endpoints; /* by name */
    GPtrArray *for_events;
    GSequence *schedule; /* the endpoints that have work and no attempt under way, by retry_at */
    GHashTable *reports; /* by name, while another server sends */
} Roster;

Roster roster_new(void);
void roster_clear(Roster *roster);

void roster_take_news(Roster *roster, const Fleet *fleet, const News *news);
void roster_restore(Roster *roster, const GArray *progress);
/* For a server that does not lead. */
void roster_take_reports(Roster *roster, const GArray *progress);
void roster_forget_deleted(Roster *roster, const Fleet *fleet, const News *news);
void roster_encode_status(const Roster *roster, GString *out, const Webhook *webhook);
/* A new list of WebhookProgress for the endpoints that have got further since the last call. */
GArray *roster_take_unsaved(Roster *roster);

/* Call after anything about an endpoint changes. */
void roster_schedule(Roster *roster, Endpoint *endpoint);
/* NULL if none has work. */
Endpoint *roster_first(const Roster *roster);
