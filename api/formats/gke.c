/* GKE: each node pool with GPUs is a node pool, whether it comes alone, in its cluster or in a list. The
 * field names of Terraform, Pulumi, Config Connector and Crossplane are read beside the API's. */
#include "vendors.h"

#include "bounds.h"
#include "draft_item.h"
#include "draft_pool.h"
#include "gke_export.h"
#include "gke_hardware.h"
#include "pool.h"
#include "setup.h"

#define CLUSTER_ANNOTATION "gke/cluster"
/* GKE's name for the pool that a cluster's own nodeConfig describes. */
#define IMPLICIT_POOL "default-pool"

typedef struct {
    Part pool;
    Part cluster; /* absent for a pool that came alone */
    bool is_implicit;
} GkePool;

static int64_t zone_count(const GkePool *source, const char *name)
{
    size_t zones = part_count(PART_GET_ANY(source->pool, "locations", "nodeLocations"));
    if (zones == 0)
        zones = part_count(PART_GET_ANY(source->cluster, "locations", "nodeLocations"));
    if (zones == 0)
        part_warn(source->pool, "the file lists no zones for node pool %s, so its capacity counts one zone",
                  name);
    return (int64_t)MAX(zones, 1);
}

/* The most nodes that the pool can have, or ABSENT. */
static int64_t most_nodes(const GkePool *source, const char *name)
{
    int64_t per_zone = ABSENT;
    /* A cluster's own `autoscaling` makes new pools, and says nothing of this one. */
    Part autoscaling = part_get(source->pool, "autoscaling");
    if (!source->is_implicit && part_flag(part_get(autoscaling, "enabled")) != FLAG_FALSE) {
        int64_t total = part_integer_capped(part_get(autoscaling, "totalMaxNodeCount"), MAX_GPUS + 1);
        if (total > 0)
            return total;
        per_zone = part_integer_capped(part_get(autoscaling, "maxNodeCount"), MAX_GPUS + 1);
    }
    if (per_zone <= 0) {
        int64_t count =
            part_integer_capped(PART_GET_ANY(source->pool, "nodeCount", "initialNodeCount"), MAX_GPUS + 1);
        per_zone = MAX(per_zone, count);
    }
    return per_zone > 0 ? per_zone * zone_count(source, name) : per_zone;
}

/* Whether the pool already declares this many GPUs, as slots whose size the import leaves alone. */
static bool declares_as_slots(const Draft *draft, const json_t *pool, int64_t gpus)
{
    const Pool *stored = fleet_pool(draft->fleet, member_text(pool, "name"));
    return stored &&
           !json_object_get(draft->edited[KIND_SHARING_CONFIG], member_text(pool, "sharingConfig")) &&
           stored->config->capacity.slots == gpus * setup_slots_per_gpu(&stored->setup);
}

static void set_capacity(const Draft *draft, json_t *pool, const GkePool *source, int64_t gpus_per_node)
{
    const char *name = member_text(pool, "name");
    json_t *capacity = member_object(pool, "capacity");
    int64_t nodes = most_nodes(source, name);
    if (nodes == ABSENT && json_object_size(capacity) > 0) {
        part_warn(source->pool, "the file gives no node count, so node pool %s keeps its declared capacity",
                  name);
        return;
    }
    if (nodes > 0 && declares_as_slots(draft, pool, nodes * gpus_per_node))
        return;
    json_object_del(capacity, "gpu");
    json_object_del(capacity, "slots");
    if (nodes <= 0)
        part_warn(source->pool, "the file gives %s, so node pool %s has no declared capacity",
                  nodes == 0 ? "a node count of 0" : "no node count", name);
    else
        json_object_set_new(capacity, "gpu", json_integer(MIN(nodes * gpus_per_node, MAX_GPUS)));
    if (nodes > 0 && nodes * gpus_per_node > MAX_GPUS)
        part_warn(
            source->pool,
            "node pool %s may have more GPUs than allot can count, so its capacity is %" G_GINT64_FORMAT,
            name, MAX_GPUS);
}

/* The name of the pool's GKE cluster; NULL if the file does not say, or has only a placeholder. */
static char *cluster_name(const GkePool *source)
{
    const char *path = json_string_value(part_get(source->cluster, "name").json);
    if (!path)
        path = json_string_value(part_get(source->pool, "selfLink").json);
    if (!path)
        path = json_string_value(PART_GET_ANY(part_get(source->pool, "clusterRef"), "name", "external").json);
    if (!path)
        return NULL;
    const char *step = strstr(path, "/clusters/");
    const char *start = step ? step + strlen("/clusters/") : path;
    size_t length = strspn(start, "abcdefghijklmnopqrstuvwxyz0123456789-");
    bool is_whole = start[length] == '\0' || (step && start[length] == '/');
    return is_whole && length > 0 && length <= MAX_NAME_LENGTH ? g_strndup(start, length) : NULL;
}

static const char *gke_cluster_of(Draft *draft, const char *pool)
{
    return member_text(json_object_get(draft_find(draft, KIND_NODE_POOL, pool), "annotations"),
                       CLUSTER_ANNOTATION);
}

/* Nearly every GKE cluster has a default-pool. The first keeps the name, and the others add their cluster's.
 */
static char *pool_name(Draft *draft, const char *original, const char *cluster)
{
    g_autofree char *plain = draft_pool_name(draft, original);
    if (!plain || !cluster)
        return g_steal_pointer(&plain);
    g_autofree char *joined = g_strconcat(cluster, "-", original, NULL);
    g_autofree char *qualified = draft_pool_name(draft, joined);
    const char *its_cluster = gke_cluster_of(draft, plain);
    bool is_qualified = its_cluster ? !g_str_equal(its_cluster, cluster)
                                    : g_strcmp0(gke_cluster_of(draft, qualified), cluster) == 0;
    return is_qualified ? g_steal_pointer(&qualified) : g_steal_pointer(&plain);
}

static json_t *define_pool(Draft *draft, const GkePool *source)
{
    Part name_at = source->is_implicit ? source->pool : part_get(source->pool, "name");
    const char *original = said_or_supplied(name_at, source->is_implicit ? NULL : part_path_end(name_at),
                                            "name", draft->options->name);
    if (!original && source->is_implicit)
        original = IMPLICIT_POOL;
    if (!original) {
        part_refuse(name_at, "the node pool has no name: add one, or give ?name=");
        return NULL;
    }
    g_autofree char *cluster = cluster_name(source);
    original = dashed_name_origin(draft->fleet, KIND_NODE_POOL, original, GKE_NAME_RULE);
    g_autofree char *name = pool_name(draft, original, cluster);
    if (!name) {
        part_refuse_value(name_at, "a name needs a letter from a to z or a digit");
        return NULL;
    }
    json_t *pool =
        draft_claim(draft, KIND_NODE_POOL, name, name_at) ? draft_pool(draft, name, name_at) : NULL;
    if (!pool)
        return NULL;
    if (!fleet_pool(draft->fleet, name))
        annotate_original_name(pool, original);
    annotate(pool, "gke/self-link", part_get(source->pool, "selfLink"));
    member_set_text(member_object(pool, "annotations"), CLUSTER_ANNOTATION, cluster);
    return pool;
}

static void import_pool(Draft *draft, const GkePool *source)
{
    const char *name =
        source->is_implicit ? IMPLICIT_POOL : json_string_value(part_get(source->pool, "name").json);
    if (!draft_item_begin(draft, source->pool, "node pool", name))
        return;
    Part config = PART_GET_ANY(source->pool, "config", "nodeConfig");
    size_t errors_before = draft->problems->error_count;
    GkeGpus gpus;
    if (!gke_read_gpus(draft, config, &gpus)) {
        if (draft->problems->error_count > errors_before)
            return;
        g_autofree char *cluster = cluster_name(source);
        part_warn(source->pool, "node pool %.100s%s%s has no GPUs, so it is passed over",
                  name ? name : "without a name", cluster ? " of " : "", cluster ? cluster : "");
        return;
    }
    json_t *pool = define_pool(draft, source);
    if (!pool)
        return;
    member_set_text(pool, "instanceType", part_path_end(part_get(config, "machineType")));
    Part version = PART_GET_ANY(source->pool, "version", "currentNodeVersion");
    gke_set_hardware(draft, pool, &gpus, json_string_value(version.json));
    set_capacity(draft, pool, source, gpus.count);
}

static void import_pools(Draft *draft, Part pools, Part cluster)
{
    for (size_t i = 0; i < part_count(pools); i++)
        import_pool(draft, &(GkePool){.pool = part_item(pools, i), .cluster = cluster});
}

/* Autopilot and auto-provisioning make pools on demand, up to limits that belong to no pool. */
static void warn_of_provisioning(Part cluster, const char *name)
{
    Part limits = part_get(PART_GET_ANY(cluster, "autoscaling", "clusterAutoscaling"), "resourceLimits");
    for (size_t i = 0; i < part_count(limits); i++) {
        Part limit = part_item(limits, i);
        const char *resource = part_text(part_get(limit, "resourceType"));
        if (resource && !g_str_equal(resource, "cpu") && !g_str_equal(resource, "memory"))
            part_warn(limit, "%s may make node pools of %s on demand; that limit is not carried over", name,
                      resource);
    }
}

static void import_cluster(Draft *draft, Part cluster)
{
    GkePool implicit = {.pool = cluster, .cluster = cluster, .is_implicit = true};
    g_autofree char *own_name = cluster_name(&implicit);
    const char *name = own_name ? own_name : "the cluster";
    warn_of_provisioning(cluster, name);

    Part pools = PART_GET_ANY(cluster, "nodePools", "nodePool");
    if (part_count(pools) > 0)
        import_pools(draft, pools, cluster);
    else if (PART_HAS(cluster, "nodeConfig"))
        import_pool(draft, &implicit);
    else if (part_flag(part_get(part_get(cluster, "autopilot"), "enabled")) == FLAG_TRUE)
        part_warn(cluster, "%s runs on Autopilot and lists no node pools, so it is passed over", name);
    else
        part_warn(cluster, "%s lists no node pools, so it is passed over", name);
}

/* `nodeConfig` is a cluster's in the API, but a pool's in Terraform and Pulumi, which spell its GPUs
 * otherwise. */
static bool is_pool(Part document)
{
    if (PART_HAS(document, "nodePools", "nodePool", "autopilot"))
        return false;
    Part config = PART_GET_ANY(document, "config", "nodeConfig");
    return PART_HAS(document, "config", "nodeCount", "management", "upgradeSettings", "clusterRef",
                    "clusterSelector") ||
           PART_GET_ANY(config, "guestAccelerators", "guestAccelerator").json ||
           PART_GET_ANY(part_get(document, "autoscaling"), "maxNodeCount", "totalMaxNodeCount").json;
}

static bool recognises(Part document)
{
    /* The Helm values of NVIDIA's device plugin have a `config` too. */
    if (PART_HAS(part_entry(document, "config"), "map"))
        return false;
    return PART_HAS(document, "nodePools", "nodePool", "nodeConfig", "clusters", "autopilot") ||
           json_is_object(json_object_get(document.json, "cluster")) ||
           json_is_object(json_object_get(document.json, "config"));
}

static void import(Draft *draft, Part document)
{
    Part no_cluster = part_root(NULL, draft->problems);
    Part clusters = part_get(document, "clusters");
    Part subject = part_unwrap(document, "cluster");
    Part requested_pool = part_get(document, "nodePool");
    if (clusters.json) {
        for (size_t i = 0; i < part_count(clusters); i++)
            import_cluster(draft, part_item(clusters, i));
    } else if (json_is_object(requested_pool.json)) {
        import_pools(draft, requested_pool, no_cluster);
    } else if (is_pool(subject)) {
        import_pools(draft, subject, no_cluster);
    } else {
        import_cluster(draft, subject);
    }
    Part missing = part_get(document, "missingZones");
    if (part_count(missing) > 0)
        part_warn(missing, "GKE could not reach every zone, so the list may lack some clusters");
}

const Format GKE_FORMAT = {
    .name = "gke",
    .subject = "a GKE node pool or cluster",
    .known_by = "config, nodeConfig, nodePools or clusters",
    .api_group = "container.",
    .recognises = recognises,
    .import = import,
    .export = gke_export,
    .syntax = SYNTAX_JSON,
};
