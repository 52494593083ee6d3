/* Taking in a new allocation. */
#include "lifecycle.h"
#include "queue.h"

const Allocation *allocation_submit(Transaction *transaction, const Decision *decision)
{
    const Allocation *request = decision->request;
    if (decision->outcome == OUTCOME_REJECT || (decision->outcome != OUTCOME_ADMIT && !request->queue))
        return NULL;
    const Allocation *made = decision_grants(decision) ? allocation_book(transaction, decision, NULL)
                                                       : allocation_enqueue(transaction, request);
    schedule(transaction);
    return (const Allocation *)transaction_latest(transaction, &made->meta);
}

const Allocation *allocation_adopt(Transaction *transaction, const Allocation *found, Problems *problems)
{
    const Demand *demand = &found->demand;
    const Pool *pool =
        demand->node_pools.count == 1 ? fleet_pool(transaction->fleet, demand->node_pools.items[0]) : NULL;
    if (!pool || (demand->cluster && !g_str_equal(demand->cluster, pool->config->cluster))) {
        problems_add(problems, "/nodePools",
                     "adopted work must name the one pool that it runs in, in its cluster");
        return NULL;
    }
    Units held = overlay_held(&(LedgerOverlay){.ledger = &pool->ledger}, pool->ledger.root);
    Units copy = pool_copy_size(pool, &demand->resources);
    FOR_EACH_RESOURCE (r) {
        if (copy.of[r] * demand->count > MOST_UNITS.of[r] - held.of[r] - pool->leaving_total.of[r]) {
            problems_add(problems, "/resources", "%s would hold more %s than allot can count", pool->name,
                         RESOURCE_NAMES[r]);
            return NULL;
        }
    }
    const Allocation *made = allocation_record(transaction, found, pool);
    /* Its team may have had no account in the pool. */
    fleet_refresh(transaction->fleet, NULL);
    schedule(transaction);
    return (const Allocation *)transaction_latest(transaction, &made->meta);
}
