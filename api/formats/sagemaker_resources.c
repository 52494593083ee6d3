#include "sagemaker_resources.h"

#include "bounds.h"
#include "draft_pool.h"
#include "encode.h"
#include "endless_quota.h"
#include "sagemaker_entries.h"
#include "sagemaker_pools.h"
#include "scalar.h"
#include "setup.h"

/* One entry of a list. Each number is ABSENT if the entry leaves it out. */
typedef struct {
    Part source;
    int64_t instances;
    int64_t gpus;
    int64_t partitions;
    int64_t millicores;
    int64_t bytes;
} Entry;

/* `count` is what `source` comes to. */
static int64_t bounded(int64_t count, Part source)
{
    if (count <= MAX_GPUS)
        return count;
    g_autofree char *written = scalar_describe(source.json);
    part_warn(source, "%s %s " ENDLESS_QUOTA_WARNING ": it becomes %" G_GINT64_FORMAT " accelerators",
              source.name, written, ENDLESS_QUOTA.of[GPU]);
    return ENDLESS_QUOTA.of[GPU];
}

static Entry read_entry(Part source)
{
    PART_EXPECT_ONLY(source, "InstanceType", "Count", "Accelerators", "VCpu", "MemoryInGiB",
                     "AcceleratorPartition");
    Entry entry = {.source = source};
    Part gpus = part_get(source, "Accelerators");
    Part partitions = part_get(part_get(source, "AcceleratorPartition"), "Count");
    entry.instances = part_integer_capped(part_get(source, "Count"), MAX_GPUS + 1);
    entry.gpus = bounded(part_integer_capped(gpus, MAX_GPUS + 1), gpus);
    entry.partitions = bounded(part_integer_capped(partitions, MAX_GPUS + 1), partitions);
    entry.millicores = part_decimal(part_get(source, "VCpu"), CPU_DECIMALS, MAX_MILLICORES);
    int64_t memory =
        part_decimal(part_get(source, "MemoryInGiB"), GIB_DECIMALS, MAX_MEMORY_BYTES / GIB * GIB_UNITS);
    entry.bytes = memory == ABSENT ? ABSENT : scale_down(memory, GIB, GIB_UNITS, MAX_MEMORY_BYTES);
    return entry;
}

static void set_amount(json_t *amounts, Resource resource, int64_t amount)
{
    if (amount == ABSENT)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    quantity_append(text, amount, resource == CPU ? CPU_DECIMALS : 0);
    member_set_text(amounts, RESOURCE_NAMES[resource], text->str);
}

static int64_t gpus_per_node(Draft *draft, const json_t *pool)
{
    return json_integer_value(
        json_object_get(draft_pool_hardware(draft, pool, KIND_ACCELERATOR_SPEC), "count"));
}

static int64_t slots_per_gpu(Draft *draft, const json_t *pool)
{
    const Pool *stored = fleet_pool(draft->fleet, member_text(pool, "name"));
    if (stored)
        return stored->slots_per_gpu;
    const char *type = member_text(draft_pool_hardware(draft, pool, KIND_ACCELERATOR_SPEC), "type");
    const char *size = member_text(draft_pool_hardware(draft, pool, KIND_SHARING_CONFIG), "gpuPartitionSize");
    return sharing_partitions(&(Sharing){.partition_size = (char *)size},
                              fleet_get(draft->fleet, KIND_ACCELERATOR_TYPE, type));
}

/* A guarantee gets cpu and memory in proportion to its GPUs by itself. A borrow limit does not: what it
 * leaves out falls back to the percentage, which is nothing where the team is guaranteed nothing. */
static void add_proportions(Draft *draft, const json_t *pool, json_t *amounts)
{
    const Pool *stored = fleet_pool(draft->fleet, member_text(pool, "name"));
    const json_t *slots = json_object_get(amounts, "slots");
    int64_t share = json_integer_value(slots ? slots : json_object_get(amounts, "gpu"));
    int64_t whole_node = gpus_per_node(draft, pool) * (slots ? slots_per_gpu(draft, pool) : 1);
    for (Resource r = CPU; r < RESOURCE_COUNT; r++) {
        const json_t *stated = json_object_get(json_object_get(pool, "nodeResources"), RESOURCE_NAMES[r]);
        bool is_covered = !stored || stored->covered & RESOURCE_BIT(r);
        int64_t per_node = 0;
        if (is_covered && !json_object_get(amounts, RESOURCE_NAMES[r]) &&
            scalar_quantity(stated, r == CPU ? CPU_DECIMALS : 0, &per_node) == QUANTITY_EXACT)
            set_amount(amounts, r, scale_down(share, per_node, whole_node, MOST_UNITS.of[r]));
    }
}

static json_t *stated_amounts(const Entry *entry, const char *unit, int64_t count)
{
    json_t *amounts = json_pack("{sI}", unit, (json_int_t)count);
    set_amount(amounts, CPU, entry->millicores);
    set_amount(amounts, MEMORY, entry->bytes);
    return amounts;
}

static json_t *instance_amounts(Draft *draft, const Entry *entry, const json_t *pool)
{
    for (const char *const *key = (const char *const[]){"Accelerators", "VCpu", "MemoryInGiB", NULL}; *key;
         key++) {
        Part beside = part_get(entry->source, *key);
        if (beside.json)
            part_warn(beside, "%s has both Count and %s; Count, which is whole instances, is used",
                      member_text(pool, "instanceType"), *key);
    }
    int64_t gpus = bounded(entry->instances * gpus_per_node(draft, pool), part_get(entry->source, "Count"));
    return json_pack("{sI}", "gpu", (json_int_t)gpus);
}

/* Takes `amounts`. */
static void add_amounts(json_t *by_pool, const json_t *pool, json_t *amounts, Part source)
{
    const char *name = member_text(pool, "name");
    if (json_object_get(by_pool, name))
        part_refuse(source, "this is a second amount of %s, for node pool %s; give one",
                    member_text(pool, "instanceType"), name);
    json_object_set_new(by_pool, name, amounts);
}

static void add_whole_gpus(Draft *draft, const Entry *entry, json_t *by_pool)
{
    const json_t *pool = sagemaker_pool(draft, part_get(entry->source, "InstanceType"), (Part){0});
    if (!pool)
        return;
    if (!PART_HAS(entry->source, "Count", "Accelerators", "VCpu", "MemoryInGiB"))
        part_refuse(entry->source,
                    "%s needs an amount: Count, Accelerators, AcceleratorPartition, VCpu or MemoryInGiB",
                    member_text(pool, "instanceType"));
    add_amounts(by_pool, pool,
                entry->instances == ABSENT ? stated_amounts(entry, "gpu", MAX(entry->gpus, 0))
                                           : instance_amounts(draft, entry, pool),
                entry->source);
}

static void add_partitions(Draft *draft, const Entry *entry, Part partition, json_t *by_pool)
{
    PART_EXPECT_ONLY(partition, "Type", "Count");
    if (entry->partitions == ABSENT)
        part_refuse(part_get(partition, "Count"), "Count is required: the number of partitions");
    const json_t *pool = sagemaker_pool(draft, part_get(entry->source, "InstanceType"), partition);
    if (pool)
        add_amounts(by_pool, pool, stated_amounts(entry, "slots", MAX(entry->partitions, 0)), partition);
}

static void add_entry(Draft *draft, Part source, json_t *by_pool)
{
    Entry entry = read_entry(source);
    Part partition = part_get(source, "AcceleratorPartition");
    if (!partition.json || entry.instances > 0 || entry.gpus > 0) {
        add_whole_gpus(draft, &entry, by_pool);
        /* An entry's vCPUs and memory are given once, though it may speak of two pools. */
        entry.millicores = entry.bytes = ABSENT;
    }
    if (partition.json)
        add_partitions(draft, &entry, partition, by_pool);
}

static bool lists(Part list, const json_t *entry)
{
    for (size_t i = 0; i < json_array_size(list.json); i++)
        if (json_equal(json_array_get(list.json, i), entry))
            return true;
    return false;
}

/* allot has several ways to write one amount, such as gpu or slots. Where the file says just what an export
 * would, the team's own way is kept. */
static void keep_stored_amounts(const Draft *draft, const TeamQuota *team, Part list, ResourceUse use,
                                json_t *by_pool)
{
    json_auto_t *document = object_document(&team->meta);
    const json_t *present =
        use == AS_GUARANTEES
            ? json_object_get(document, "resources")
            : json_object_get(json_object_get(document, "resourceSharingConfig"), "absoluteBorrowLimits");
    AmountsByPool stored = sagemaker_amounts(team, use);
    FOR_EACH (amounts, stored) {
        const Pool *pool = fleet_pool(draft->fleet, amounts->pool);
        if (!json_object_get(by_pool, pool->name))
            continue;
        bool is_exact = true;
        g_autofree char *obstacle = sagemaker_obstacle(draft->fleet, pool);
        json_auto_t *entry = obstacle ? NULL : sagemaker_entry(pool, team, use, &is_exact);
        if (entry && is_exact && lists(list, entry))
            json_object_set(by_pool, pool->name, json_object_get(present, pool->name));
    }
}

json_t *sagemaker_resources(Draft *draft, const TeamQuota *team, Part list, ResourceUse use)
{
    json_t *by_pool = json_object();
    for (size_t i = 0; i < part_count(list); i++)
        add_entry(draft, part_item(list, i), by_pool);

    const char *pool;
    json_t *amounts;
    if (use == AS_BORROW_LIMITS)
        json_object_foreach (by_pool, pool, amounts)
            add_proportions(draft, draft_find(draft, KIND_NODE_POOL, pool), amounts);
    if (team)
        keep_stored_amounts(draft, team, list, use, by_pool);
    return by_pool;
}
