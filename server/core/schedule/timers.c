#include "timers.h"

#include "lifecycle.h"
#include "queue.h"

#define MOST_SECONDS_TO_RENEW 300

static const Allocation *soonest(const Fleet *fleet)
{
    GTreeNode *first = g_tree_node_first(fleet_deadlines(fleet));
    return first ? g_tree_node_value(first) : NULL;
}

Time timers_next(const Fleet *fleet)
{
    return soonest(fleet) ? allocation_deadline(soonest(fleet)) : NEVER;
}

static void fire(Transaction *transaction, const Allocation *allocation, Time reachable_since)
{
    const AllocationStatus *status = &allocation->status;
    Time due = allocation_deadline(allocation);
    if (due == status->booking.give_up_at) {
        allocation_cancel_reservation(transaction, allocation);
    } else if (status->state == STATE_PENDING) {
        allocation_end_backoff(transaction, allocation);
    } else if (due == allocation_run_ends_at(allocation)) {
        allocation_expire(transaction, allocation);
    } else if (due == status->preemption.deadline) {
        allocation_yield(transaction, allocation);
    } else {
        Time fair_end = reachable_since + MIN(allocation->lease_seconds, MOST_SECONDS_TO_RENEW) * SECOND;
        if (fair_end > transaction->now)
            allocation_renew(transaction, allocation, fair_end);
        else
            allocation_expire(transaction, allocation);
    }
}

void timers_fire(Transaction *transaction, Time reachable_since)
{
    while (timers_next(transaction->fleet) <= transaction->now)
        fire(transaction, soonest(transaction->fleet), reachable_since);
    schedule(transaction);
}
