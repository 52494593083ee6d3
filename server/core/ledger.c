#include "ledger.h"

static void account_free(void *data)
{
    Account *account = data;
    g_clear_pointer(&account->children, g_ptr_array_unref);
    g_clear_pointer(&account->lots, g_array_unref);
    g_clear_pointer(&account->tickets, g_array_unref);
    g_free(account);
}

void ledger_init(Ledger *ledger)
{
    *ledger = (Ledger){
        .root = g_new0(Account, 1),
        .accounts = g_ptr_array_new_with_free_func(account_free),
        .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    g_ptr_array_add(ledger->accounts, ledger->root);
}

void ledger_clear(Ledger *ledger)
{
    g_ptr_array_unref(ledger->accounts);
    g_hash_table_unref(ledger->by_name);
}

Account *ledger_find(const Ledger *ledger, const char *quota)
{
    return quota ? g_hash_table_lookup(ledger->by_name, quota) : NULL;
}

Account *ledger_open(Ledger *ledger, Account *parent, const TeamQuota *quota)
{
    Account *account = g_new(Account, 1);
    *account = (Account){.parent = parent,
                         .quota = quota,
                         .index = ledger->accounts->len,
                         .depth = parent->depth + 1,
                         .restricted = parent->restricted || quota->activation_state != ACTIVATION_ENABLED ||
                                       quota->max_priority != ABSENT};
    if (!parent->children)
        parent->children = g_ptr_array_new();
    g_ptr_array_add(parent->children, account);
    g_ptr_array_add(ledger->accounts, account);
    g_hash_table_insert(ledger->by_name, g_strdup(quota->meta.name), account);
    return account;
}

/* Sums stop at UNLIMITED. A configuration that gets there is refused, but it is built first. */
static void add_up(int64_t *sum, int64_t more)
{
    *sum = MIN(UNLIMITED, *sum + more);
}

void account_derive(Account *account, const Units *lend_limit)
{
    FOR_EACH_RESOURCE (r) {
        int64_t unassigned = MAX(0, account->guaranteed.of[r] - account->assigned.of[r]);
        account->pooled.of[r] = unassigned + account->offered_to_it.of[r];
        int64_t offered = MIN(account->pooled.of[r], lend_limit->of[r]);
        account->kept.of[r] = account->pooled.of[r] - offered;
        add_up(&account->parent->assigned.of[r], account->guaranteed.of[r]);
        add_up(&account->parent->offered_to_it.of[r], offered);
    }
}

void ledger_set_capacity(Ledger *ledger, Units capacity, Units full_capacity, bool share_idle)
{
    Account *root = ledger->root;
    ledger->capacity = capacity;
    ledger->full_capacity = full_capacity;
    root->pooled = ledger->full_pooled = root->offered_to_it;
    if (!share_idle)
        return;
    FOR_EACH_RESOURCE (r) {
        root->pooled.of[r] += MAX(0, capacity.of[r] - root->assigned.of[r]);
        ledger->full_pooled.of[r] += MAX(0, full_capacity.of[r] - root->assigned.of[r]);
    }
}

void account_touch(Account *account)
{
    for (; account; account = account->parent)
        account->prospects.current = false;
}

void ledger_charge(Ledger *ledger, Account *team, const Units *change)
{
    account_touch(team);
    units_add(&ledger->held, change);
    FOR_EACH_RESOURCE (r) {
        int64_t passed = change->of[r];
        for (Account *account = team; account && passed != 0; account = account->parent) {
            int64_t load = account->load.of[r];
            account->load.of[r] += passed;
            passed = load_passed_up(load, passed, account->kept.of[r]);
        }
    }
}

guint team_lots_below(const Account *team, int64_t priority)
{
    guint count = 0;
    while (team->quota->preempt_team_tasks == PREEMPT_LOWER_PRIORITY && team->lots &&
           count < team->lots->len && g_array_index(team->lots, Lot, count).priority < priority)
        count++;
    return count;
}

Units team_lots_total(const Account *team, guint count)
{
    Units sum = {0};
    for (guint i = 0; i < count; i++) {
        const Lot *lot = &g_array_index(team->lots, Lot, i);
        Units all = units_times(lot->charge, lot->count);
        units_add(&sum, &all);
    }
    return sum;
}

static void lot_clear(void *lot)
{
    g_free(((Lot *)lot)->members);
}

static int compare_lots(const void *left, const void *right)
{
    const Lot *mine = left;
    const Lot *theirs = right;
    return mine->priority != theirs->priority ? COMPARE(mine->priority, theirs->priority)
                                              : units_compare(&mine->charge, &theirs->charge);
}

static int compare_members(const void *left, const void *right)
{
    return COMPARE(((const Member *)left)->booked, ((const Member *)right)->booked);
}

/* The index of the first element that is not below `key`. */
static guint lower_bound(const void *elements, guint count, size_t size, const void *key,
                         GCompareFunc compare)
{
    guint low = 0;
    while (low < count) {
        guint middle = low + (count - low) / 2;
        if (compare((const char *)elements + middle * size, key) < 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static Member *member_place(const Lot *lot, const Allocation *allocation)
{
    Member wanted = {allocation->status.booking.revision, allocation};
    return lot->members + lower_bound(lot->members, lot->count, sizeof(Member), &wanted, compare_members);
}

void account_add_to_lot(Account *team, const Allocation *allocation, const Units *charge)
{
    if (!team->lots) {
        team->lots = g_array_new(FALSE, FALSE, sizeof(Lot));
        g_array_set_clear_func(team->lots, lot_clear);
    }
    Lot wanted = {.priority = allocation->demand.priority, .charge = *charge};
    guint index = lower_bound(team->lots->data, team->lots->len, sizeof(Lot), &wanted, compare_lots);
    if (index == team->lots->len || compare_lots(&g_array_index(team->lots, Lot, index), &wanted) != 0)
        g_array_insert_val(team->lots, index, wanted);
    Lot *lot = &g_array_index(team->lots, Lot, index);
    lot->members = g_renew(Member, lot->members, 1U << g_bit_storage(lot->count));
    Member *place = member_place(lot, allocation);
    memmove(place + 1, place, (size_t)(lot->members + lot->count++ - place) * sizeof *place);
    *place = (Member){allocation->status.booking.revision, allocation};
    lot->newest = lot->members[lot->count - 1].booked;
}

void account_remove_from_lot(Account *team, const Allocation *allocation, const Units *charge)
{
    Lot wanted = {.priority = allocation->demand.priority, .charge = *charge};
    guint index = lower_bound(team->lots->data, team->lots->len, sizeof(Lot), &wanted, compare_lots);
    Lot *lot = &g_array_index(team->lots, Lot, index);
    Member *place = member_place(lot, allocation);
    g_assert(place->allocation == allocation);
    memmove(place, place + 1, (size_t)(lot->members + --lot->count - place) * sizeof *place);
    if (lot->count == 0)
        g_array_remove_index(team->lots, index);
    else
        lot->newest = lot->members[lot->count - 1].booked;
}

const char *account_name(const Account *account)
{
    return account && account->quota ? account->quota->meta.name : NULL;
}

const Account *accounts_meet(const Account *left, const Account *right)
{
    while (left != right) {
        if (left->depth >= right->depth)
            left = left->parent;
        else
            right = right->parent;
    }
    return left;
}
