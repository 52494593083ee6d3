/* The admission webhook, which gates pods and keeps them gated, and the probes beside it. */
#pragma once

#include "webhook_server.h"

/* For a WebhookServer whose data is the Controller. */
unsigned admission_respond(const Exchange *exchange, void *data);
