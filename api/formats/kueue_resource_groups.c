#include "kueue_resource_groups.h"

#include "draft.h"
#include "kueue_names.h"
#include "kueue_quota.h"
#include "quantity.h"
#include "setup.h"

/* Kueue's own limit. */
#define MOST_FLAVORS 64

static char *gpu_resource(const Pool *pool)
{
    if (pool->setup.sharing.partition_size)
        return resource_of_partition(pool->setup.sharing.partition_size);
    const Pair *imported_as = MAP_FIND(pool->config->meta.annotations, RESOURCE_ANNOTATION);
    return g_strdup(imported_as ? imported_as->value : NVIDIA_GPU);
}

const Account *kueue_account_in(const Pool *pool, const TeamQuota *quota)
{
    const Account *account = quota ? ledger_find(&pool->ledger, quota->meta.name) : pool->ledger.root;
    return account && (!account->is_team || account->may_use) ? account : NULL;
}

/* NULL for no limit. */
static json_t *quantity_value(int64_t amount, Resource resource)
{
    if (amount == UNLIMITED)
        return NULL;
    if (resource == MEMORY && amount > 0) {
        const char *suffix = quantity_reduce_bytes(&amount);
        return json_sprintf("%" G_GINT64_FORMAT "%s", amount, suffix);
    }
    if (resource == CPU && amount % 1000 != 0)
        return json_sprintf("%" G_GINT64_FORMAT "m", amount);
    return json_integer(resource == CPU ? amount / 1000 : amount);
}

static json_t *resource_quota(const char *name, const KueueQuota *quota, Resource resource)
{
    return json_pack("{ss so so* so*}", "name", name, "nominalQuota",
                     quantity_value(quota->nominal.of[resource], resource), "borrowingLimit",
                     quantity_value(quota->borrowing.of[resource], resource), "lendingLimit",
                     quantity_value(quota->lending.of[resource], resource));
}

static json_t *flavor_quotas(const Pool *pool, const Account *account, json_t *gpu_resources)
{
    KueueQuota quota = kueue_quota_of(pool, account, setup_slots_per_gpu(&pool->setup));
    g_autofree char *own = gpu_resource(pool);
    g_autofree char *flavor = kubernetes_name(pool->name);
    json_t *quotas = json_array();
    const char *name;
    json_t *unused;
    json_object_foreach (gpu_resources, name, unused)
        json_array_append_new(
            quotas, resource_quota(name, g_str_equal(name, own) ? &quota : &EMPTY_KUEUE_QUOTA, GPU));
    for (Resource r = CPU; r < RESOURCE_COUNT; r++) {
        if (!(pool->covered & RESOURCE_BIT(r)))
            quota.nominal.of[r] = AMPLE_QUOTA.of[r];
        json_array_append_new(quotas, resource_quota(RESOURCE_NAMES[r], &quota, r));
    }
    return json_pack("{so so}", "name", json_string(flavor), "resources", quotas);
}

/* A resource may be in only one group, and every pool has cpu. So there is one group, in which each flavor
 * has none of the other flavors' kinds of GPU. */
void kueue_set_resource_groups(json_t *spec, const GPtrArray *pools, const TeamQuota *quota, const char *name,
                               Problems *problems)
{
    json_auto_t *gpu_resources = json_object();
    json_auto_t *covered = json_array();
    json_auto_t *flavors = json_array();
    FOR_EACH_POINTER (const Pool, pool, pools) {
        g_autofree char *resource = gpu_resource(pool);
        if (kueue_account_in(pool, quota) && !json_object_get(gpu_resources, resource)) {
            json_object_set_new(gpu_resources, resource, json_true());
            json_array_append_new(covered, json_string(resource));
        }
    }
    for (Resource r = CPU; r < RESOURCE_COUNT; r++)
        json_array_append_new(covered, json_string(RESOURCE_NAMES[r]));
    FOR_EACH_POINTER (const Pool, pool, pools) {
        const Account *account = kueue_account_in(pool, quota);
        Units idle = kueue_quota_of(pool, pool->ledger.root, pool->slots_per_gpu).nominal;
        if (account && (quota || units_present(&idle)))
            json_array_append_new(flavors, flavor_quotas(pool, account, gpu_resources));
    }
    if (json_array_size(flavors) > MOST_FLAVORS)
        problems_add(problems, "", "%s has quota in %zu node pools, but Kueue allows at most %d flavors",
                     name, json_array_size(flavors), MOST_FLAVORS);
    if (json_array_size(flavors) > 0)
        json_object_set_new(spec, "resourceGroups",
                            json_pack("[{sO sO}]", "coveredResources", covered, "flavors", flavors));
}
