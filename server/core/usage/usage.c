#include "usage.h"

#include "pending_preemptions.h"
#include "quantity.h"
#include "rules.h"
#include "waiters.h"

static int64_t on_offer(const LedgerOverlay *present, const Account *account, Resource resource)
{
    return MAX(0, account->pooled.of[resource] -
                      MAX(overlay_load(present, account, resource), account->kept.of[resource]));
}

static void attribute_loans(AccountUsage *usage, const LedgerOverlay *present, const Account *account,
                            Resource r)
{
    AccountUsage *own = &usage[account->index];
    int64_t unassigned = account->pooled.of[r] - account->offered_to_it.of[r];
    int64_t owed = own->lent.of[r] - own->borrowed.of[r] - unassigned;
    int64_t offered = 0;
    FOR_EACH_POINTER (const Account, child, account->children) {
        owed += usage[child->index].borrowed.of[r];
        offered += on_offer(present, child, r);
    }
    own->unassigned_used.of[r] = account->is_team ? 0 : CLAMP(owed + unassigned, 0, MAX(0, unassigned));
    own->idle.of[r] = MAX(0, account->guaranteed.of[r] - own->used.of[r] - own->lent.of[r]);
    owed = CLAMP(owed, 0, offered);

    /* Rounding the running total keeps the sum exact. */
    int64_t offered_so_far = 0;
    int64_t lent_so_far = 0;
    FOR_EACH_POINTER (const Account, child, account->children) {
        offered_so_far += on_offer(present, child, r);
        int64_t total = owed > 0 ? scale_down(owed, offered_so_far, offered, UNLIMITED) : 0;
        usage[child->index].lent.of[r] = total - lent_so_far;
        lent_so_far = total;
    }
}

static void add_waiting(AccountUsage *usage, const Account *account, const Units *need, int64_t times)
{
    for (; account; account = account->parent) {
        Units *waiting = &usage[account->index].waiting;
        FOR_EACH_RESOURCE (r)
            waiting->of[r] =
                MIN(MOST_UNITS.of[r], waiting->of[r] + scale_down(need->of[r], times, 1, MOST_UNITS.of[r]));
    }
}

AccountUsage *usage_measure(const Pool *pool)
{
    const Ledger *ledger = &pool->ledger;
    AccountUsage *usage = g_new0(AccountUsage, ledger->accounts->len);
    g_auto(LedgerOverlay) present = pool_at_present(pool);
    FOR_EACH_POINTER (const Account, account, ledger->accounts) {
        AccountUsage *own = &usage[account->index];
        own->used = overlay_held(&present, account);
        if (account->may_use || !account->is_team)
            own->available = rules_available(pool, account);
        FOR_EACH_RESOURCE (r)
            own->borrowed.of[r] = MAX(0, overlay_load(&present, account, r) - account->pooled.of[r]);
    }
    FOR_EACH_POINTER (const Account, account, ledger->accounts)
        FOR_EACH_RESOURCE (r)
            attribute_loans(usage, &present, account, r);

    FOR_EACH_NODE (node, pool->first_waiters) {
        const WaiterClass *class = g_tree_node_value(node);
        add_waiting(usage, class->preferred->team, &class->preferred->need, class->count);
    }
    FOR_EACH_NODE (node, pool->reserved) {
        Units charge = pool_charge(pool, g_tree_node_value(node));
        add_waiting(usage, pool_team(pool, g_tree_node_value(node)), &charge, 1);
    }
    return usage;
}

AccountUsage usage_totals(const Pool *pool, const AccountUsage *usage)
{
    const AccountUsage *root = &usage[pool->ledger.root->index];
    AccountUsage totals = {.used = root->used, .waiting = root->waiting};
    FOR_EACH_POINTER (const Account, account, pool->ledger.accounts) {
        const AccountUsage *own = &usage[account->index];
        units_add(&totals.unassigned_used, &own->unassigned_used);
        if (account->is_team) {
            units_add(&totals.borrowed, &own->borrowed);
            units_add(&totals.lent, &own->lent);
        }
    }
    FOR_EACH_RESOURCE (r) {
        totals.idle.of[r] = MAX(0, pool->ledger.capacity.of[r] - totals.used.of[r]);
        totals.available.of[r] = MIN(root->available.of[r], totals.idle.of[r]);
    }
    return totals;
}
