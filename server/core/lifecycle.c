#include "lifecycle.h"

static Allocation *entering(const Transaction *transaction, const Allocation *allocation, State state)
{
    Allocation *next = object_copy(allocation);
    next->status.state = state;
    next->status.since = transaction->now;
    return next;
}

const Allocation *allocation_book(Transaction *transaction, const Decision *decision)
{
    const Candidate *chosen = decision->chosen;
    Allocation *next = entering(transaction, decision->request, STATE_ADMITTED);
    next->status.admitted_at = transaction->now;
    next->status.booking = (Booking){g_strdup(chosen->pool->name), chosen->copy.of[GPU],
                                     chosen->pool->slots_per_gpu, transaction_next_revision(transaction)};
    return transaction_put(transaction, next);
}

const Allocation *allocation_release(Transaction *transaction, const Allocation *allocation)
{
    return transaction_put(transaction, entering(transaction, allocation, STATE_RELEASED));
}
