/* One signed POST of a message. */
#pragma once

#include "guard.h"
#include "message.h"

#include <curl/curl.h>

typedef struct Attempt Attempt;

typedef struct {
    long status; /* 0 if there was no answer */
    char *error; /* NULL on success */
    int64_t retry_after_seconds;
} AttemptResult;

/* The message and guard must outlive the attempt. `owner` is the handle's CURLINFO_PRIVATE. */
Attempt *attempt_start(CURLM *multi, const Webhook *webhook, const Message *message, const Guard *guard,
                       const char *ca_file, void *owner);
AttemptResult attempt_result(const Attempt *attempt, CURLcode code);
/* Also abandons one that is under way. */
void attempt_free(Attempt *attempt);
