#include "queue.h"

#include "cancel_preemption.h"
#include "queue_summary.h"
#include "reservations.h"
#include "rollout.h"
#include "starvation_guard.h"

typedef struct {
    const Transaction *transaction;
    const Pool *pool;
    Tier tier;
    const Allocation *barrier; /* holds back the borrowers that came after it */
    const Account *barrier_team;
} Round;

static Tier tier_of(const Ledger *ledger, const Account *team, const Units *need)
{
    const Account *claimant = overlay_claimant(&(LedgerOverlay){.ledger = ledger}, team, need);
    return claimant == team ? TIER_TEAM_GUARANTEE : claimant ? TIER_GROUP_GUARANTEE : TIER_FITS;
}

static Decision decide_in_tier(const Transaction *transaction, const Allocation *waiter, Tier tier)
{
    return (tier == TIER_FITS ? decide_without_victims : decide)(transaction->fleet, waiter,
                                                                 transaction->now);
}

static int compare_waiters(const void *left, const void *right)
{
    return waiter_compare(*(const Allocation *const *)left, *(const Allocation *const *)right);
}

static bool could_go(const Round *round, const Account *team, const QueueEntry *entry, const Units *slack)
{
    FOR_EACH_RESOURCE (r)
        if (round->tier != TIER_REST && entry->need.of[r] > MAX(0, slack->of[r]))
            return false;
    return round->tier == TIER_REST || tier_of(&round->pool->ledger, team, &entry->need) == round->tier;
}

static const Allocation *next_of_team(const Round *round, const Account *team, const Units *slack)
{
    g_autoptr(GPtrArray) waiters = g_ptr_array_new();
    for (guint i = 0; i < team->queue_entries->len; i++) {
        const QueueEntry *entry = &g_array_index(team->queue_entries, QueueEntry, i);
        if (could_go(round, team, entry, slack))
            g_ptr_array_add(waiters, (void *)entry->class->first);
    }
    g_ptr_array_sort(waiters, compare_waiters);
    FOR_EACH_POINTER (const Allocation, waiter, waiters) {
        g_auto(Decision) decision = decide_in_tier(round->transaction, waiter, round->tier);
        if (decision_grants(&decision))
            return waiter;
    }
    return NULL;
}

static bool is_behind_barrier(const Round *round, const Account *account)
{
    return round->barrier && account->summary.oldest > round->barrier->status.arrival &&
           accounts_meet(account, round->barrier_team) != account;
}

static int compare_shares(const Round *round, const Account *left, const Account *right)
{
    return round->pool->cluster->fair_share ? share_compare(left, right) : 0;
}

static int compare_branches(const void *left, const void *right, void *round)
{
    const Account *mine = *(const Account *const *)left;
    const Account *theirs = *(const Account *const *)right;
    int order = compare_shares(round, mine, theirs);
    return order ? order : waiter_compare(mine->summary.first, theirs->summary.first);
}

/* The first waiter of the round's tier, at or below an account, that would be admitted or would preempt. */
static const Allocation *next_below(const Round *round, const Account *account, const Units *slack)
{
    if (account->is_team)
        return next_of_team(round, account, slack);
    g_autoptr(GPtrArray) branches = g_ptr_array_new();
    FOR_EACH_POINTER (Account, child, account->children)
        if (queue_summary_allow(child, slack, round->tier) && !is_behind_barrier(round, child))
            g_ptr_array_add(branches, child);
    g_ptr_array_sort_with_data(branches, compare_branches, (void *)round);

    const Allocation *best = NULL;
    const Account *best_branch = NULL;
    FOR_EACH_POINTER (const Account, branch, branches) {
        if (best && (compare_shares(round, best_branch, branch) < 0 ||
                     waiter_compare(best, branch->summary.first) < 0))
            break;
        Units inner = queue_summary_slack(branch, slack, round->tier);
        const Allocation *found = next_below(round, branch, &inner);
        if (found && (!best || waiter_compare(found, best) < 0)) {
            best = found;
            best_branch = branch;
        }
    }
    return best;
}

static const Allocation *next_in_pool(const Transaction *transaction, const Pool *pool, Tier tier)
{
    Round round = {transaction, pool, tier, NULL, NULL};
    if (tier == TIER_GROUP_GUARANTEE || tier == TIER_FITS)
        round.barrier = starving_before_borrower(pool, NULL, NULL, transaction->now);
    if (round.barrier)
        round.barrier_team = ledger_find(&pool->ledger, round.barrier->demand.team);
    Units slack = queue_summary_root_slack(&pool->ledger, tier);
    return next_below(&round, pool->ledger.root, &slack);
}

static bool serve_tier(Transaction *transaction, Tier tier, SchedulingPass *pass)
{
    const Allocation *best = NULL;
    FOR_EACH_POINTER (const Pool, pool, fleet_changed_pools(transaction->fleet)) {
        const Allocation *next = pool->queue_entries > 0 ? next_in_pool(transaction, pool, tier) : NULL;
        if (next && (!best || waiter_compare(next, best) < 0))
            best = next;
    }
    if (!best)
        return false;
    g_auto(Decision) decision = decide_in_tier(transaction, best, tier);
    allocation_book(transaction, &decision, pass);
    return true;
}

static bool advance_pools(Transaction *transaction, SchedulingPass *pass)
{
    FOR_EACH_POINTER (const Pool, pool, fleet_changed_pools(transaction->fleet))
        if (rollout_advance(transaction, pool) || reservations_advance(transaction, pool, pass))
            return true;
    return false;
}

static bool cancel_borrowed_reservations(Transaction *transaction, const Pool *pool)
{
    guint mark = transaction_mark(transaction);
    g_autoptr(GPtrArray) reserved = tree_values(pool->reserved);
    for (guint i = reserved->len; i-- > 0;) {
        const Allocation *allocation = g_ptr_array_index(reserved, i);
        Units charge = pool_charge(pool, allocation);
        bool borrowed = false;
        FOR_EACH_RESOURCE (r)
            borrowed |= charge.of[r] > 0 && account_borrowed(pool_team(pool, allocation), r) > 0;
        if (borrowed)
            allocation_cancel_reservation(transaction, allocation);
    }
    return transaction_mark(transaction) != mark;
}

/* A reservation cannot be evicted, so a lender would wait out one grace period for it to start and another
 * for it to leave. It has lost nothing yet, so it goes back to the queue instead, if that lets a lender go.
 */
static bool serve_lender_first(Transaction *transaction, SchedulingPass *pass)
{
    const GPtrArray *pools = fleet_changed_pools(transaction->fleet);
    for (guint i = 0; i < pools->len; i++) {
        const Pool *pool = g_ptr_array_index(pools, i);
        guint mark = transaction_mark(transaction);
        if (g_tree_nnodes(pool->reserved) == 0 ||
            !(queue_summary_of(pool->ledger.root)->claims & 1U << TIER_TEAM_GUARANTEE) ||
            !cancel_borrowed_reservations(transaction, pool))
            continue;
        cancel_needless_preemptions(transaction, pool, pass);
        const Allocation *lender = next_in_pool(transaction, pool, TIER_TEAM_GUARANTEE);
        if (lender && lender->meta.revision < g_array_index(transaction->changes, Change, mark).revision) {
            g_auto(Decision) decision = decide(transaction->fleet, lender, transaction->now);
            return allocation_book(transaction, &decision, pass) != NULL;
        }
        transaction_undo(transaction, mark);
    }
    return false;
}

static bool relocate_reservation(Transaction *transaction)
{
    FOR_EACH_NODE (node, fleet_pools(transaction->fleet))
        if (reservations_relocate(transaction, g_tree_node_value(node)))
            return true;
    return false;
}

/* Each move changes who is first, so the order is worked out anew for the next. */
static bool serve_next(Transaction *transaction, SchedulingPass *pass, bool relocating)
{
    if (pass->stopped_evicting)
        return serve_tier(transaction, TIER_FITS, pass);
    return serve_tier(transaction, TIER_TEAM_GUARANTEE, pass) || serve_lender_first(transaction, pass) ||
           serve_tier(transaction, TIER_GROUP_GUARANTEE, pass) ||
           (relocating && relocate_reservation(transaction)) || serve_tier(transaction, TIER_FITS, pass) ||
           serve_tier(transaction, TIER_REST, pass);
}

/* A new request was decided beside all the reservations, so it breaks none, and leaves nothing free now that
 * was not. Only its victims can matter to them, by making earlier ones needless. */
static bool follow_arrival(Transaction *transaction, const Allocation *arrival, SchedulingPass *pass)
{
    if (!allocation_is_reserved(arrival))
        return serve_next(transaction, pass, false);
    const Pool *pool = fleet_pool(transaction->fleet, arrival->status.booking.node_pool);
    guint mark = transaction_mark(transaction);
    /* Where only GPUs count and none is to spare, no victim can be. */
    if (pool->covered != RESOURCE_BIT(GPU) || pool->ledger.held.of[GPU] < pool->ledger.capacity.of[GPU])
        cancel_needless_preemptions(transaction, pool, pass);
    /* Without a grace period its victims are gone already. */
    return transaction_mark(transaction) != mark || pool->cluster->preemption_grace_seconds == 0 ||
           serve_next(transaction, pass, false) ||
           reservation_move_to_free_devices(transaction, pool, arrival);
}

void schedule_arrival(Transaction *transaction, const Allocation *arrival)
{
    const char *actor = transaction->actor;
    transaction->actor = SYSTEM_ACTOR;
    g_auto(SchedulingPass) pass = {0};
    if (!arrival || follow_arrival(transaction, arrival, &pass))
        while (advance_pools(transaction, &pass) || serve_next(transaction, &pass, true))
            continue;
    fleet_mark_scheduled(transaction->fleet);
    transaction->actor = actor;
}

void schedule(Transaction *transaction)
{
    if (fleet_changed_pools(transaction->fleet)->len > 0)
        schedule_arrival(transaction, NULL);
}

static int compare_teams(const Pool *pool, const Account *left, const Account *right)
{
    const Account *meet = accounts_meet(left, right);
    if (left == right || !pool->cluster->fair_share)
        return 0;
    while (left->parent != meet)
        left = left->parent;
    while (right->parent != meet)
        right = right->parent;
    return share_compare(left, right);
}

/* g_sequence_search would do, but it changes the sequence as it looks, and readers share it. */
static int count_no_younger(GSequence *members, const Allocation *waiter)
{
    int low = 0;
    for (int high = g_sequence_get_length(members); low < high;) {
        int middle = low + (high - low) / 2;
        if (allocation_compare_age(g_sequence_get(g_sequence_get_iter_at_pos(members, middle)), waiter,
                                   NULL) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int64_t count_ahead(const WaiterClass *class, int order, const Allocation *waiter)
{
    if (order == 0)
        order = COMPARE(waiter->demand.priority, class->first->demand.priority);
    if (order != 0)
        return order < 0 ? g_sequence_get_length(class->members) : 0;
    return count_no_younger(class->members, waiter);
}

int64_t queue_position(const Fleet *fleet, const Allocation *waiter)
{
    const Candidate *mine = waiters_class_of(fleet_waiters(fleet), waiter)->preferred;
    if (!mine)
        return 0;
    const Ledger *ledger = &mine->pool->ledger;
    Tier tier = tier_of(ledger, mine->team, &mine->need);
    int64_t position = 0; /* its own line counts the waiter itself */
    FOR_EACH_POINTER (const Account, team, ledger->accounts) {
        if (!team->queue_entries || team->queue_entries->len == 0)
            continue;
        int by_share = compare_teams(mine->pool, team, mine->team);
        for (guint i = 0; i < team->queue_entries->len; i++) {
            const QueueEntry *entry = &g_array_index(team->queue_entries, QueueEntry, i);
            Tier other = tier_of(ledger, team, &entry->need);
            position += count_ahead(entry->class, other != tier ? COMPARE(other, tier) : by_share, waiter);
        }
    }
    return position;
}
