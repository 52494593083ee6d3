/* Finds the waiter of a pool that is to be served next. */
#pragma once

#include "decision.h"
#include "obstacles.h"
#include "queue_summary.h"
#include "transaction.h"

/* What one run of the queue keeps from turn to turn. */
typedef struct {
    int64_t steps_in_vain;
    Reclaimable reclaimable;
} QueueEffort;

typedef struct {
    const Transaction *transaction;
    Tier tier;
    bool resuming; /* it may search for victims in a pool that is behind */
    /* The pool is in a state that may be undone: all are decided, and nothing is remembered. */
    bool supposing;
    QueueEffort *effort;
} QueueTurn;

/* The first waiter of the turn's tier that would be admitted or would preempt; NULL if there is none. */
const Allocation *queue_next(const QueueTurn *turn, Pool *pool);
