/* Sends webhooks. It works from state, not from a queue: a webhook is due unless its receiver is known to
 * have the latest, so a crash loses nothing and an outage ends in one delivery. */
#pragma once

#include "control.h"
#include "guard.h"

typedef struct Delivery Delivery;

/* The guard and the policy cache must outlive it. */
typedef struct PolicyCache PolicyCache;
Delivery *delivery_start(Control *control, const Guard *guard, PolicyCache *policies);
void delivery_stop(Delivery *delivery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Delivery, delivery_stop)

/* Enables a webhook again, and sends to it now. */
void delivery_redeliver(Delivery *delivery, const Webhook *webhook);

/* Writes the members of a webhook's status. */
void delivery_encode_status(Delivery *delivery, GString *out, const Webhook *webhook);
