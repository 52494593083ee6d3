#include "pool.h"

#include "node.h"
#include "quantity.h"
#include "setup.h"

static int compare_bookings(const void *left, const void *right)
{
    return COMPARE(GPOINTER_TO_SIZE(left), GPOINTER_TO_SIZE(right));
}

void pool_mark_changed(Pool *pool)
{
    if (!pool->changed)
        g_ptr_array_add(pool->changed_pools, pool);
    pool->changed = true;
}

Pool *pool_new(const char *name, GPtrArray *changed_pools)
{
    Pool *pool = g_new(Pool, 1);
    *pool = (Pool){
        .name = g_strdup(name),
        .nodes = tree_by_name(NULL),
        .quotas = tree_by_name(NULL),
        .pinned = tree_by_name(NULL),
        .wave = tree_by_name(NULL),
        .bookings = g_tree_new(compare_bookings),
        .reserved = g_tree_new(compare_bookings),
        .leaving = g_tree_new(compare_bookings),
        .first_waiters = g_tree_new_with_data(allocation_compare_age, NULL),
        .changed_pools = changed_pools,
    };
    ledger_init(&pool->ledger);
    node_index_init(&pool->node_index);
    return pool;
}

void pool_free(void *data)
{
    Pool *pool = data;
    policy_versions_forget(&pool->policy_versions);
    ledger_clear(&pool->ledger);
    node_index_clear(&pool->node_index);
    setup_clear(&pool->setup);
    g_tree_unref(pool->nodes);
    g_tree_unref(pool->quotas);
    g_tree_unref(pool->pinned);
    g_tree_unref(pool->wave);
    g_tree_unref(pool->bookings);
    g_tree_unref(pool->reserved);
    g_tree_unref(pool->leaving);
    g_tree_unref(pool->first_waiters);
    g_ptr_array_remove(pool->changed_pools, pool);
    g_free(pool->name);
    g_free(pool);
}

/* Slots that a user wrote are of the pool's own setup, whatever it is charged in for now. */
static int64_t charged_units(const Pool *pool, const Amounts *amounts, Resource resource, Rounding rounding)
{
    int64_t units = amounts_units(amounts, resource, pool->slots_per_gpu, rounding);
    int64_t written_in = setup_slots_per_gpu(&pool->setup);
    if (resource != GPU || amounts->slots == ABSENT || written_in == pool->slots_per_gpu)
        return units;
    return (rounding == ROUND_UP ? scale_up : scale_down)(units, pool->slots_per_gpu, written_in, UNLIMITED);
}

int64_t pool_quota_units(const Pool *pool, const Amounts *amounts, Resource resource)
{
    return charged_units(pool, amounts, resource, ROUND_DOWN);
}

Units pool_copy_size(const Pool *pool, const Amounts *resources)
{
    Units size = {0};
    FOR_EACH_RESOURCE (r) {
        int64_t wanted = charged_units(pool, resources, r, ROUND_UP);
        if (pool->covered & RESOURCE_BIT(r) && wanted != ABSENT)
            size.of[r] = wanted;
    }
    return size;
}

Units pool_copy_charge(const Pool *pool, const Allocation *allocation)
{
    const Booking *booking = &allocation->status.booking;
    Units copy = pool_copy_size(pool, &allocation->demand.resources);
    copy.of[GPU] = scale_up(booking->slots, pool->slots_per_gpu, booking->slots_per_gpu, UNLIMITED);
    return copy;
}

Units pool_charge(const Pool *pool, const Allocation *allocation)
{
    return units_times(pool_copy_charge(pool, allocation), allocation->demand.count);
}

int64_t pool_per_node(const Pool *pool, Resource resource)
{
    return resource == GPU ? pool->spec->count * pool->slots_per_gpu
                           : amounts_units(&pool->config->node_resources, resource, 1, ROUND_DOWN);
}

int64_t pool_in_proportion(const Pool *pool, int64_t slots, Resource resource)
{
    int64_t all = pool_quota_units(pool, &pool->config->capacity, resource);
    int64_t all_slots = pool_quota_units(pool, &pool->config->capacity, GPU);
    if (all == ABSENT || all_slots <= 0) {
        all = pool_per_node(pool, resource);
        all_slots = pool_per_node(pool, GPU);
    }
    return all == ABSENT ? 0 : scale_down(slots, all, all_slots, MOST_UNITS.of[resource]);
}

static int64_t capacity_with(const Pool *pool, int64_t nodes, Resource resource)
{
    int64_t declared = pool_quota_units(pool, &pool->config->capacity, resource);
    int64_t declared_slots = pool_quota_units(pool, &pool->config->capacity, GPU);
    if (declared != ABSENT)
        return declared;
    if (pool_per_node(pool, resource) != ABSENT && declared_slots != ABSENT)
        return pool_in_proportion(pool, declared_slots, resource);
    if (pool_per_node(pool, resource) != ABSENT && g_tree_nnodes(pool->nodes) > 0)
        return scale_down(nodes, pool_per_node(pool, resource), 1, MOST_UNITS.of[resource]);
    return MIN(pool->ledger.root->assigned.of[resource], MOST_UNITS.of[resource]);
}

static void measure_capacity(Pool *pool)
{
    Units capacity = {0};
    Units full = {0};
    FOR_EACH_RESOURCE (r) {
        if (pool->covered & RESOURCE_BIT(r)) {
            capacity.of[r] = capacity_with(pool, pool->usable_nodes, r);
            full.of[r] = capacity_with(pool, g_tree_nnodes(pool->nodes), r);
            /* Work on a cordoned or silent node, or on a GPU that is gone, takes nothing from the others. */
            if (!amounts_name(&pool->config->capacity, GPU) && !amounts_name(&pool->config->capacity, r))
                capacity.of[r] += pool->node_index.stranded.of[r];
        }
    }
    ledger_set_capacity(&pool->ledger, capacity, full, pool->cluster->idle_resource_sharing);
    pool_mark_changed(pool);
}

static void index_by_name(GTree *index, const Object *object, int sign)
{
    if (sign > 0)
        g_tree_replace(index, object->name, (void *)object);
    else
        g_tree_remove(index, object->name);
}

void pool_count_quota(Pool *pool, const TeamQuota *quota, int sign)
{
    index_by_name(pool->quotas, &quota->meta, sign);
}

void pool_count_node(Pool *pool, const Node *node, int sign)
{
    index_by_name(pool->nodes, &node->meta, sign);
    if (node_is_pinned(node))
        index_by_name(pool->pinned, &node->meta, sign);
    if (node_is_in_wave(node))
        index_by_name(pool->wave, &node->meta, sign);
    if (node_is_pinned(node) && node_is_ready(node))
        pool->pinned_by_slots[setup_slots_per_gpu(&node->status.pinned)] += sign;
    if (node->schedulable && node_is_ready(node))
        pool->usable_nodes += sign;
    node_index_count_node(pool, node, sign);
    if (!pool->stale)
        measure_capacity(pool);
}

static int64_t coarsest_slots_per_gpu(const Pool *pool)
{
    int64_t slots = 1;
    while (slots < setup_slots_per_gpu(&pool->setup) && pool->pinned_by_slots[slots] == 0)
        slots++;
    return slots;
}

bool pool_needs_recharging(const Pool *pool)
{
    return !pool->stale && pool->slots_per_gpu != coarsest_slots_per_gpu(pool);
}

static void charge_booking(Pool *pool, const Allocation *allocation, int sign)
{
    Account *team = pool_team(pool, allocation);
    Units charge = pool_charge(pool, allocation);
    Units change = units_times(charge, sign);
    pool_mark_changed(pool);
    if (allocation->status.state == STATE_PREEMPTING) {
        units_add(&pool->leaving_total, &change);
        return;
    }
    ledger_charge(&pool->ledger, team, &change);
    if (!allocation->demand.preemptible)
        units_add(&team->non_preemptible, &change);
    if (!allocation->demand.preemptible || allocation_is_reserved(allocation))
        return;
    if (sign > 0)
        victim_groups_add(team, allocation, &charge);
    else
        victim_groups_remove(team, allocation, &charge);
}

static void index_booking(GTree *index, const Allocation *allocation, int sign)
{
    if (sign > 0)
        g_tree_replace(index, booking_key(allocation), (void *)allocation);
    else
        g_tree_remove(index, booking_key(allocation));
}

void pool_count_booking(Pool *pool, const Allocation *allocation, int sign)
{
    index_booking(pool->bookings, allocation, sign);
    if (allocation->status.state != STATE_ADMITTED)
        index_booking(allocation_is_reserved(allocation) ? pool->reserved : pool->leaving, allocation, sign);
    node_index_count_allocation(pool, allocation, sign);
    if (pool->stale)
        return;
    charge_booking(pool, allocation, sign);
    if (allocation->status.booking.places.count > 0)
        measure_capacity(pool);
}

void pool_count_queue_entry(Pool *pool, Account *team, QueueEntry entry, int sign)
{
    if (!team->queue_entries)
        team->queue_entries = g_array_new(FALSE, FALSE, sizeof(QueueEntry));
    if (sign > 0)
        g_array_append_val(team->queue_entries, entry);
    for (guint i = team->queue_entries->len; sign < 0 && i-- > 0;) {
        if (g_array_index(team->queue_entries, QueueEntry, i).class == entry.class) {
            g_array_remove_index_fast(team->queue_entries, i);
            break;
        }
    }
    pool->queue_entries += sign;
    account_touch(team);
    pool_mark_changed(pool);
}

static Account *open_account(Pool *pool, const Fleet *fleet, const char *name)
{
    Account *account = name ? ledger_find(&pool->ledger, name) : pool->ledger.root;
    if (account)
        return account;
    const TeamQuota *quota = fleet_get(fleet, KIND_TEAM_QUOTA, name);
    account = ledger_open(&pool->ledger, open_account(pool, fleet, quota->parent), quota);
    account->is_team = !fleet_is_group(fleet, name);
    return account;
}

static int64_t stated(const Pool *pool, AmountsByPool by_pool, Resource resource)
{
    const PoolAmounts *entry = MAP_FIND(by_pool, pool->name);
    return entry ? pool_quota_units(pool, &entry->amounts, resource) : ABSENT;
}

static int64_t borrow_limit(const Pool *pool, const Account *account, Resource resource)
{
    const Lending *lending = &account->quota->lending;
    if (lending->strategy != LEND_AND_BORROW)
        return 0;
    int64_t absolute = stated(pool, lending->absolute_borrow_limits, resource);
    if (absolute != ABSENT)
        return absolute;
    if (lending->borrow_limit == UNLIMITED)
        return UNLIMITED;
    return scale_down(account->guaranteed.of[resource], lending->borrow_limit, 100, UNLIMITED);
}

static int64_t lend_limit(const Pool *pool, const Lending *lending, Resource resource)
{
    if (lending->strategy == DONT_LEND)
        return 0;
    int64_t absolute = stated(pool, lending->absolute_lend_limits, resource);
    return absolute == ABSENT ? UNLIMITED : absolute;
}

static void set_limits(const Pool *pool, Account *account)
{
    Units lend_limits = {0};
    FOR_EACH_RESOURCE (r) {
        if (!(pool->covered & RESOURCE_BIT(r)))
            continue;
        int64_t guaranteed = stated(pool, account->quota->resources, r);
        if (guaranteed == ABSENT)
            guaranteed = r == GPU ? 0 : pool_in_proportion(pool, account->guaranteed.of[GPU], r);
        account->guaranteed.of[r] = guaranteed;
        account->borrow_limit.of[r] = borrow_limit(pool, account, r);
        lend_limits.of[r] = lend_limit(pool, &account->quota->lending, r);
    }
    account_derive(account, &lend_limits);
}

Resources covered_resources(const NodePool *config)
{
    Resources covered = RESOURCE_BIT(GPU);
    if (config->covered_resources != ABSENT)
        return covered | (Resources)config->covered_resources;
    FOR_EACH_RESOURCE (r)
        if (amounts_name(&config->capacity, r) || amounts_name(&config->node_resources, r))
            covered |= RESOURCE_BIT(r);
    return covered;
}

static void resolve(Pool *pool, const Fleet *fleet)
{
    pool->config = fleet_get(fleet, KIND_NODE_POOL, pool->name);
    pool->cluster = fleet_get(fleet, KIND_CLUSTER, pool->config->cluster);
    pool->spec = fleet_get(fleet, KIND_ACCELERATOR_SPEC, pool->config->accelerator_spec);
    pool->type = fleet_get(fleet, KIND_ACCELERATOR_TYPE, pool->spec->type);
    const SharingConfig *shared = fleet_get(fleet, KIND_SHARING_CONFIG, pool->config->sharing_config);
    setup_clear(&pool->setup);
    pool->setup = setup_resolve(pool->config, pool->spec, pool->type, shared);
    pool->slots_per_gpu = coarsest_slots_per_gpu(pool);
    pool->covered = covered_resources(pool->config);
}

void pool_rebuild(Pool *pool, const Fleet *fleet, uint64_t generation)
{
    resolve(pool, fleet);
    policy_versions_forget(&pool->policy_versions);
    ledger_clear(&pool->ledger);
    ledger_init(&pool->ledger);
    pool->leaving_total = (Units){0};

    FOR_EACH_NODE (node, pool->quotas)
        open_account(pool, fleet, g_tree_node_key(node))->may_use = true;
    FOR_EACH_NODE (node, pool->bookings)
        open_account(pool, fleet, ((const Allocation *)g_tree_node_value(node))->demand.team);
    for (guint i = pool->ledger.accounts->len - 1; i > 0; i--)
        set_limits(pool, g_ptr_array_index(pool->ledger.accounts, i));

    FOR_EACH_NODE (node, pool->bookings)
        charge_booking(pool, g_tree_node_value(node), 1);
    pool->stale = false;
    node_index_rebuild(pool);
    measure_capacity(pool);
    pool->generation = generation;
}
