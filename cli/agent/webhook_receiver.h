/* Takes policies that the server sends by webhook. */
#pragma once

#include "agent.h"

typedef struct WebhookReceiver WebhookReceiver;

WebhookReceiver *webhook_receiver_open(Agent *agent, GError **error);
void webhook_receiver_close(WebhookReceiver *receiver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebhookReceiver, webhook_receiver_close)

/* The Webhook that makes the server send here. */
const json_t *webhook_receiver_subscription(const WebhookReceiver *receiver);
