/* Sends webhooks. It works from state, not from a queue: a webhook is due unless its receiver is known to
 * have the latest, so a crash loses nothing and an outage ends in one delivery. Only the server that leads
 * sends; the others show the progress that it saves. */
#pragma once

#include "control.h"
#include "guard.h"

typedef struct Delivery Delivery;

/* All of these must outlive it. `ca_file` may be NULL. */
typedef struct PolicyCache PolicyCache;
Delivery *delivery_start(Control *control, const Guard *guard, const char *ca_file, PolicyCache *policies);
void delivery_stop(Delivery *delivery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Delivery, delivery_stop)

/* Writes the members of a webhook's status. */
void delivery_encode_status(Delivery *delivery, GString *out, const Webhook *webhook);

typedef enum {
    WEBHOOK_PENDING,
    WEBHOOK_DELIVERED,
    WEBHOOK_FAILING,
    WEBHOOK_DISABLED,
    WEBHOOK_STATE_COUNT
} WebhookState;
extern const char *const WEBHOOK_STATE_NAMES[];

/* All zero on a server that does not lead. */
typedef struct {
    int64_t webhooks[WEBHOOK_STATE_COUNT];
    Time lag; /* the longest that an enabled webhook has been owed something */
} DeliverySummary;
DeliverySummary delivery_summarize(Delivery *delivery);
