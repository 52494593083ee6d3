/* May this request run, where, and at whose expense. Evaluating and allocating both ask here. */
#pragma once

#include "demand.h"
#include "eviction.h"

typedef enum { OUTCOME_ADMIT, OUTCOME_PREEMPT, OUTCOME_WAIT, OUTCOME_REJECT } Outcome;
extern const char *const OUTCOME_NAMES[];

/* It points into the fleet, and is valid until that changes. */
typedef struct {
    Outcome outcome;
    const Fleet *fleet;
    const Allocation *request;
    Time now;
    GArray *candidates; /* in the order that they are tried */
    /* Where it would run; else the candidate that explains why not; NULL if there is no candidate. */
    const Candidate *chosen;
    GArray *victims; /* Victim; NULL if there are none */
    Places places;   /* in a pool with placement */
    Units borrowed;  /* how much of the request is above the team's guarantee, once the victims are gone */
} Decision;

/* `request` must have been through demand_resolve. If it has a reservation, only its other pools are tried.
 */
Decision decide(const Fleet *fleet, const Allocation *request, Time now);
/* The same, but it evicts nobody. */
Decision decide_without_victims(const Fleet *fleet, const Allocation *request, Time now);
/* Why a request that the queue has left waiting does so. The queue has looked for victims, so this does again
 * only if an older waiter might be what holds it back. */
Decision decide_why_waiting(const Fleet *fleet, const Allocation *waiter, Time now);
void decision_clear(Decision *decision);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decision, decision_clear)

static inline bool decision_grants(const Decision *decision)
{
    return decision->outcome == OUTCOME_ADMIT || decision->outcome == OUTCOME_PREEMPT;
}
