#include "cancel_preemption.h"

#include "pending_preemptions.h"
#include "placement.h"

/* A booked allocation, with what would otherwise be looked up for it again and again. */
typedef struct {
    const Allocation *allocation;
    const Account *team;
    Units charge;
} Party;

typedef struct {
    Party victim;
    Party requester; /* without an allocation if it no longer has a reservation in the pool */
} Notice;

/* A pool's victims, while it stays as it is. */
typedef struct {
    const Pool *pool;
    LIST(Notice) notices;
    LedgerOverlay before;  /* the evictions */
    LedgerOverlay overlay; /* whoever charges it takes that back */
} Notices;

static Party party(const Pool *pool, const Allocation *allocation)
{
    return allocation ? (Party){allocation, pool_team(pool, allocation), pool_charge(pool, allocation)}
                      : (Party){0};
}

static void charge(LedgerOverlay *overlay, const Party *party, int sign)
{
    if (party)
        overlay_charge(overlay, party->team, &party->charge, sign);
}

static const Allocation *requester_of(const Fleet *fleet, const Pool *pool, const Allocation *victim)
{
    const Allocation *requester = fleet_get(fleet, KIND_ALLOCATION, victim->status.preemption.by);
    return requester && requester->status.arrival == victim->status.preemption.arrival &&
                   allocation_is_reserved(requester) &&
                   g_str_equal(requester->status.booking.node_pool, pool->name)
               ? requester
               : NULL;
}

/* `trial` is without the requester's own reservation. */
static bool has_claim(const LedgerOverlay *overlay, const Notice *notice)
{
    const Account *team = notice->requester.team;
    if (notice->victim.team == team)
        return true;
    const Account *claimant = overlay_claimant(overlay, team, &notice->requester.charge);
    return claimant && claimant->depth > accounts_meet(team, notice->victim.team)->depth;
}

/* What its branch has booked since does not cost a request its claim. `staying` may be NULL. */
static bool still_has_claim(Notices *notices, const Notice *notice, const Party *staying)
{
    const Pool *pool = notices->pool;
    charge(&notices->overlay, staying, 1);
    charge(&notices->overlay, &notice->requester, -1);
    bool claims = has_claim(&notices->overlay, notice);
    if (!claims) {
        g_auto(LedgerOverlay) earlier = overlay_copy(&notices->overlay);
        for (GTreeNode *node = g_tree_upper_bound(pool->bookings, booking_key(notice->requester.allocation));
             node; node = g_tree_node_next(node)) {
            const Allocation *later = g_tree_node_value(node);
            if (later->status.state != STATE_PREEMPTING)
                overlay_count_booking(&earlier, pool, later, -1);
        }
        claims = has_claim(&earlier, notice);
    }
    charge(&notices->overlay, &notice->requester, 1);
    charge(&notices->overlay, staying, -1);
    return claims;
}

static bool still_borrows(const LedgerOverlay *before, const Party *victim, const Account *meet)
{
    FOR_EACH_RESOURCE (r)
        if (victim->charge.of[r] > 0 && overlay_is_over_below(before, victim->team, meet, r))
            return true;
    return false;
}

/* A quota may have changed since notice was given, or either of the two may have been moved to another team.
 */
static bool is_lawful(Notices *notices, const Notice *notice)
{
    const Account *team = notice->requester.team;
    const Party *victim = &notice->victim;
    bool own = victim->team == team;
    if (own != (victim->allocation->status.preemption.cause == CAUSE_PRIORITY))
        return false;
    if (own)
        return team->quota->preempt_team_tasks == PREEMPT_LOWER_PRIORITY;
    return still_borrows(&notices->before, victim, accounts_meet(team, victim->team)) &&
           still_has_claim(notices, notice, NULL);
}

static bool would_lack_room(LedgerOverlay *overlay, const Party *requester, const Party *staying)
{
    charge(overlay, requester, -1);
    charge(overlay, staying, 1);
    bool lacks = overlay_short_of(overlay, requester->team, &requester->charge) != 0;
    charge(overlay, staying, -1);
    charge(overlay, requester, 1);
    return lacks;
}

/* Whether, with `staying` there, the notice's requester would lack room, or its claim on the notice's victim.
 */
static bool relies_on(Notices *notices, const Notice *notice, const Party *staying)
{
    return would_lack_room(&notices->overlay, &notice->requester, staying) ||
           (&notice->victim != staying && !still_has_claim(notices, notice, staying) &&
            still_has_claim(notices, notice, NULL)) ||
           !placement_holds(notices->pool, notice->requester.allocation,
                            &(OccupancyFilter){.ignoring_busy = true, .staying = staying->allocation});
}

/* Another request that evicts may have counted on this victim's going. Sparing it would set the two undoing
 * each other. One that evicts nobody has no such hold on it. */
static bool is_needed(Notices *notices, const Notice *notice)
{
    if (relies_on(notices, notice, &notice->victim))
        return true;
    FOR_EACH (other, notices->notices)
        if (other != notice && other->requester.allocation && relies_on(notices, other, &notice->victim))
            return true;
    return false;
}

static bool is_on_cordoned_node(const Pool *pool, const Allocation *allocation)
{
    FOR_EACH (place, allocation->status.booking.places)
        if (!node_index_find(&pool->node_index, place->node)->node->schedulable)
            return true;
    return false;
}

static bool must_go(Notices *notices, const Notice *notice)
{
    const Allocation *victim = notice->victim.allocation;
    if (victim->status.preemption.cause == CAUSE_DRAIN)
        return is_on_cordoned_node(notices->pool, victim);
    return notice->requester.allocation && is_lawful(notices, notice) && is_needed(notices, notice);
}

static int dearest_first(const void *left, const void *right)
{
    const Allocation *mine = ((const Notice *)left)->victim.allocation;
    const Allocation *theirs = ((const Notice *)right)->victim.allocation;
    int order = COMPARE(theirs->status.preemption.cause, mine->status.preemption.cause);
    order = order ? order : COMPARE(theirs->demand.priority, mine->demand.priority);
    return order ? order : COMPARE(mine->status.booking.revision, theirs->status.booking.revision);
}

static bool any_may_stay(Notices *notices)
{
    FOR_EACH (notice, notices->notices)
        if (!must_go(notices, notice))
            return true;
    return false;
}

void cancel_needless_preemptions(Transaction *transaction, const Pool *pool, SchedulingPass *pass)
{
    g_autofree Notice *list = g_new(Notice, (gsize)g_tree_nnodes(pool->leaving));
    Notices notices = {pool, {list, 0}, {.ledger = &pool->ledger}, {.ledger = &pool->ledger}};
    FOR_EACH_NODE (node, pool->leaving) {
        const Allocation *victim = g_tree_node_value(node);
        Notice *notice = &list[notices.notices.count++];
        *notice = (Notice){party(pool, victim), party(pool, requester_of(transaction->fleet, pool, victim))};
        charge(&notices.before, &notice->victim, 1);
    }
    /* Mostly all must go, and then their order does not matter. */
    if (any_may_stay(&notices)) {
        qsort(list, notices.notices.count, sizeof *list, dearest_first);
        FOR_EACH (notice, notices.notices) {
            if (must_go(&notices, notice))
                continue;
            allocation_cancel_preemption(transaction, notice->victim.allocation, pass);
            /* The ledger counts it again, and its requester has no say in the others any more. */
            charge(&notices.before, &notice->victim, -1);
            notice->requester.allocation = NULL;
        }
    }
    overlay_clear(&notices.before);
    overlay_clear(&notices.overlay);
}
