/* Takes policies that the server sends by webhook. */
#pragma once

#include "agent.h"

typedef struct Inbox Inbox;

Inbox *inbox_open(Agent *agent, GError **error);
void inbox_close(Inbox *inbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inbox, inbox_close)

/* The Webhook that makes the server send here. */
const json_t *inbox_webhook(const Inbox *inbox);
