/* What a webhook is sent. A message keeps its id and body through every retry. */
#pragma once

#include "policy_codec.h"

#define MESSAGE_PARTS 3

typedef struct {
    char *id;
    int64_t revision;
    Time owed_since;
    char policy_version[POLICY_VERSION_LENGTH + 1]; /* empty for an event */
    GBytes *parts[MESSAGE_PARTS];
} Message;

Message *message_of_policy(const PolicyText *policy, int64_t revision, Time now);
Message *message_of_event(const Webhook *webhook, const Change *change);
void message_free(void *data);
