/* The allocation of one `allot run`: the calls about it, and what the server last said. */
#pragma once

#include "client.h"
#include "uptime.h"

typedef enum { CLAIM_UNMADE, CLAIM_PENDING, CLAIM_ADMITTED, CLAIM_PREEMPTING, CLAIM_ENDED } ClaimState;

typedef enum {
    ANSWER_GIVEN,
    ANSWER_INTERRUPTED,
    ANSWER_MISSING, /* the server or its database is away */
    ANSWER_NO_ROOM, /* refused, but only for now */
    ANSWER_REFUSED,
} Answer;

typedef struct {
    const ClientOptions *options;
    Client *client;
    int interrupt;   /* calls and pauses end when this is readable */
    json_t *request; /* the allocation to ask for */
    char *error;     /* why the last call was not answered as hoped */
    bool outage_told;

    ClaimState state;
    json_t *uid;
    json_t *status;
    char *etag;
    Uptime renewed_at;         /* when the last renewal that succeeded was sent */
    int64_t server_renewed_at; /* what the server's clock said on receiving it */
} Claim;

/* Marks `request` as this process's, and keeps it. */
bool claim_init(Claim *claim, const ClientOptions *options, json_t *request, int interrupt, GError **error);
void claim_clear(Claim *claim);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Claim, claim_clear)

/* Closes its sockets, lest a child inherit them. The next call opens new ones. */
void claim_disconnect(Claim *claim);

Answer claim_submit(Claim *claim);
/* Returns when the allocation changes, or after `seconds`. */
Answer claim_watch(Claim *claim, int seconds);
Answer claim_renew(Claim *claim);
Answer claim_yield(Claim *claim);
Answer claim_release(Claim *claim);
/* Any other object, which the caller then owns. */
Answer claim_look_up(Claim *claim, const char *kinds, const char *name, const char *rest, json_t **found);

/* Says once that the server is away, and waits a moment before it is tried again. */
void claim_pause(Claim *claim);

const char *claim_name(const Claim *claim);
const char *claim_node(const Claim *claim);
Uptime claim_lease(const Claim *claim);
int claim_renewal_seconds(const Claim *claim);
/* A text of the status; "" if it is absent. */
const char *claim_text(const Claim *claim, const char *field);
/* The earliest that a time in the status can be on our clock; UPTIME_NEVER if it is absent. Needs a renewal.
 */
Uptime claim_time(const Claim *claim, const char *field);
