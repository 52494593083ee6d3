#include "queue_position.h"

#include "queue_summary.h"

/* Of a team's entries before one: how many waiters they have in each tier, and the last that has several. */
typedef struct {
    int64_t waiters[TIER_REST];
    int last_with_several;
} Ahead;

void queue_positions_clear(QueuePositions *positions)
{
    g_clear_pointer(&positions->by_team, g_hash_table_unref);
}

/* For each of the team's entries, and for the end. */
static const Ahead *sums_of(QueuePositions *positions, const Account *team)
{
    if (!positions->by_team)
        positions->by_team = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Ahead *sums = g_hash_table_lookup(positions->by_team, team);
    if (sums)
        return sums;
    g_hash_table_insert(positions->by_team, (void *)team, sums = g_new(Ahead, team->queue_entries->len + 1));
    sums[0] = (Ahead){.last_with_several = -1};
    for (guint i = 0; i < team->queue_entries->len; i++) {
        const QueueEntry *entry = team->queue_entries->pdata[i];
        int members = g_sequence_get_length(entry->class->members);
        sums[i + 1] = sums[i];
        sums[i + 1].waiters[tier_of(entry)] += members;
        if (members > 1)
            sums[i + 1].last_with_several = (int)i;
    }
    return sums;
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

/* A team's waiters in one tier that come no later by priority and age. */
static int64_t count_no_later(const Account *team, const Ahead *sums, Tier tier, const Allocation *waiter)
{
    const Ahead *ahead =
        &sums[queue_entries_before(team, waiter->demand.priority, waiter->status.arrival + 1)];
    int64_t count = ahead->waiters[tier];
    for (int i = ahead->last_with_several; i >= 0; i = sums[i].last_with_several) {
        const QueueEntry *entry = team->queue_entries->pdata[i];
        int64_t members = sums[i + 1].waiters[tier] - sums[i].waiters[tier];
        if (entry->priority != waiter->demand.priority)
            break;
        if (members > 0)
            count -= members - count_no_younger(entry->class->members, waiter);
    }
    return count;
}

int64_t queue_position(QueuePositions *positions, const Fleet *fleet, const Allocation *waiter)
{
    const QueueEntry *mine = waiters_class_of(fleet_waiters(fleet), waiter)->preferred;
    if (!mine)
        return 0;
    Tier tier = tier_of(mine);
    int64_t position = 0;
    FOR_EACH_POINTER (const Account, team, mine->pool->ledger.accounts) {
        if (!team->queue_entries || team->queue_entries->len == 0)
            continue;
        const Ahead *sums = sums_of(positions, team);
        int by_share = compare_teams(mine->pool, team, mine->team);
        for (Tier earlier = 0; earlier < tier + (by_share < 0); earlier++)
            position += sums[team->queue_entries->len].waiters[earlier];
        if (by_share == 0)
            position += count_no_later(team, sums, tier, waiter);
    }
    return position;
}
