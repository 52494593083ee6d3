#include "trial.h"

const char *const RULE_NAMES[] = {"GUARANTEE", "BORROW_LIMIT",    "IDLE_QUOTA",
                                  "CAPACITY",  "NON_PREEMPTIBLE", "DISABLED"};

void trial_clear(Trial *trial)
{
    g_clear_pointer(&trial->shift, g_free);
}

Trial trial_copy(const Trial *trial)
{
    Trial copy = *trial;
    copy.shift = g_memdup2(trial->shift, trial->ledger->accounts->len * sizeof(Units));
    return copy;
}

void trial_charge(Trial *trial, const Account *team, const Units *charge, int sign)
{
    if (!trial->shift)
        trial->shift = g_new0(Units, trial->ledger->accounts->len);
    FOR_EACH_RESOURCE (r) {
        int64_t passed = charge->of[r] * sign;
        trial->held_shift.of[r] += passed;
        for (const Account *account = team; account && passed != 0; account = account->parent) {
            int64_t load = trial_load(trial, account, r);
            trial->shift[account->index].of[r] += passed;
            passed = load_passed_up(load, passed, account->kept.of[r]);
        }
    }
}

Headroom trial_available_in_tree(const Trial *trial, const Account *account, Resource resource)
{
    /* available(n) = unused kept + min(available(parent), allowance), unrolled towards the root. */
    int64_t kept_below = 0;
    int64_t least = INT64_MAX;
    const Account *tightest = NULL;
    for (; account->parent; account = account->parent) {
        int64_t load = trial_load(trial, account, resource);
        int64_t own_limit =
            kept_below + account->pooled.of[resource] + account->borrow_limit.of[resource] - load;
        if (own_limit < least) {
            least = own_limit;
            tightest = account;
        }
        kept_below += MAX(0, account->kept.of[resource] - load);
    }
    const Units *pooled = trial->vacant ? &trial->ledger->full_pooled : &account->pooled;
    int64_t idle = kept_below + pooled->of[resource] - trial_load(trial, account, resource);
    if (!tightest || idle < least)
        return (Headroom){idle, RULE_IDLE_QUOTA, NULL};
    return (Headroom){least, tightest->borrow_limit.of[resource] > 0 ? RULE_BORROW_LIMIT : RULE_GUARANTEE,
                      tightest};
}

Headroom trial_available(const Trial *trial, const Account *team, Resource resource)
{
    const Ledger *ledger = trial->ledger;
    int64_t unused = trial->vacant ? ledger->full_capacity.of[resource]
                                   : ledger->capacity.of[resource] - ledger->held.of[resource] -
                                         trial->held_shift.of[resource];
    Headroom room = trial_available_in_tree(trial, team, resource);
    return unused < room.amount ? (Headroom){unused, RULE_CAPACITY, NULL} : room;
}

Resources trial_short_of(const Trial *trial, const Account *team, const Units *need)
{
    Resources lacking = 0;
    FOR_EACH_RESOURCE (r)
        if (need->of[r] > 0 && need->of[r] > trial_available(trial, team, r).amount)
            lacking |= RESOURCE_BIT(r);
    return lacking;
}

const Account *trial_claimant(const Trial *trial, const Account *team, const Units *need)
{
    Units passed = *need;
    for (const Account *account = team; account->parent; account = account->parent) {
        bool over = false;
        FOR_EACH_RESOURCE (r) {
            if (need->of[r] == 0)
                continue;
            int64_t load = trial_load(trial, account, r);
            over |= load + passed.of[r] > account->pooled.of[r];
            passed.of[r] = load_passed_up(load, passed.of[r], account->kept.of[r]);
        }
        if (!over)
            return account;
    }
    return NULL;
}

Units trial_held(const Trial *trial, const Account *account)
{
    Units held = {0};
    FOR_EACH_RESOURCE (r)
        held.of[r] = account->children ? 0 : trial_load(trial, account, r);
    FOR_EACH_POINTER (const Account, child, account->children) {
        Units below = trial_held(trial, child);
        units_add(&held, &below);
    }
    return held;
}
