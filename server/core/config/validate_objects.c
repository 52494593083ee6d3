/* The rules of single objects, and of the hardware that a pool is made of. */
#include "validate.h"

#include "access.h"
#include "bounds.h"
#include "kinds.h"
#include "pool.h"
#include "transaction.h"
#include "version.h"

static void validate_sharing(Validation *validation, const SharingConfig *config)
{
    const Sharing *sharing = &config->sharing;
    const char *clients = "/maxSharedClientsPerGpu";
    g_autofree char *strategy_at =
        g_strconcat(validation_where(validation, config), "/gpuSharingStrategy", NULL);
    if (sharing->strategy == SHARING_NONE && sharing->clients > 1 &&
        !problems_has_error_at(validation->problems, strategy_at))
        validation_refuse(validation, config, clients,
                          "maxSharedClientsPerGpu is %" G_GINT64_FORMAT
                          ", but sharing a GPU needs a gpuSharingStrategy: TIME_SHARING or MPS",
                          sharing->clients);
    if (sharing->strategy != SHARING_NONE && sharing->clients < 2)
        validation_refuse(validation, config, clients, "maxSharedClientsPerGpu must be from 2 to %d under %s",
                          MAX_SHARED_CLIENTS, SHARING_STRATEGY_NAMES[sharing->strategy]);
    if (sharing->strategy == SHARING_MPS && sharing->partition_size)
        validation_refuse(
            validation, config, "/gpuPartitionSize",
            "MPS does not work on MIG partitions: remove gpuPartitionSize, or use TIME_SHARING");
}

static void validate_webhook(Validation *validation, const Webhook *webhook)
{
    int subjects = (webhook->node != NULL) + (webhook->node_pool != NULL) + (webhook->event_types.count > 0);
    if (subjects != 1)
        validation_refuse(validation, webhook, webhook->node ? "/node" : "/nodePool",
                          "a webhook needs exactly one of node, nodePool and eventTypes, but this has %d",
                          subjects);
    FOR_EACH (pattern, webhook->event_types)
        if (!event_types_matching(*pattern))
            validation_refuse(
                validation, webhook, "/eventTypes",
                "no event type matches \"%s\"; types look like teamQuota.updated and allocation.*", *pattern);
}

static void validate_token(Validation *validation, const Token *token)
{
    int places = (token->cluster != NULL) + (token->node_pool != NULL) + (token->node != NULL);
    const char *place = token->node ? "/node" : token->node_pool ? "/nodePool" : "/cluster";
    if (token->role == ROLE_NONE)
        return;
    if ((token->role == ROLE_TEAM) != (token->team != NULL))
        validation_refuse(validation, token, "/team",
                          token->team ? "only a token of role team has a team"
                                      : "a token of role team needs a team");
    if (token->role == ROLE_AGENT && places != 1)
        validation_refuse(
            validation, token, place,
            "a token of role agent needs exactly one of cluster, nodePool and node, but this has %d", places);
    if (token->role != ROLE_AGENT && places > 0)
        validation_refuse(validation, token, place, "only a token of role agent has a %s", place + 1);
    if (g_strcmp0(token->meta.name, SYSTEM_ACTOR) == 0 || g_strcmp0(token->meta.name, FIRST_TOKEN) == 0)
        validation_refuse(validation, token, "/name",
                          "a token named %s would pass for another actor in events", token->meta.name);
}

static void validate_driver(Validation *validation, const AcceleratorSpec *spec)
{
    const AcceleratorType *type = fleet_get(validation->fleet, KIND_ACCELERATOR_TYPE, spec->type);
    if (!type || !type->min_driver_version || !version_is_known(spec->driver_version) ||
        version_compare(spec->driver_version, type->min_driver_version) >= 0)
        return;
    Suspect culprit =
        validation_blame(validation, (Suspect[]){{spec, "/driverVersion"}, {type, "/minDriverVersion"}, {0}});
    validation_refuse(validation, culprit.object, culprit.field,
                      "driverVersion is %s in accelerator spec %s, but %s needs at least %s",
                      spec->driver_version, spec->meta.name ? spec->meta.name : "", type->meta.name,
                      type->min_driver_version);
}

static char *describe_profiles(const AcceleratorType *type)
{
    GString *text = g_string_new(type->mig_profiles.count ? "has only " : "has no MIG profiles");
    FOR_EACH (profile, type->mig_profiles)
        g_string_append_printf(text, "%s%s", profile == type->mig_profiles.items ? "" : ", ", profile->size);
    return g_string_free(text, FALSE);
}

static void validate_hardware(Validation *validation, const NodePool *pool)
{
    const SharingConfig *config = fleet_get(validation->fleet, KIND_SHARING_CONFIG, pool->sharing_config);
    const AcceleratorSpec *spec = fleet_get(validation->fleet, KIND_ACCELERATOR_SPEC, pool->accelerator_spec);
    const AcceleratorType *type =
        spec ? fleet_get(validation->fleet, KIND_ACCELERATOR_TYPE, spec->type) : NULL;
    if (!config || !type)
        return;

    const Sharing *sharing = &config->sharing;
    if (sharing->partition_size && !MAP_FIND(type->mig_profiles, sharing->partition_size)) {
        Suspect culprit = validation_blame(validation, (Suspect[]){{config, "/gpuPartitionSize"},
                                                                   {pool, "/sharingConfig"},
                                                                   {spec, "/type"},
                                                                   {type, "/migProfiles"},
                                                                   {0}});
        g_autofree char *profiles = describe_profiles(type);
        validation_refuse(validation, culprit.object, culprit.field,
                          "gpuPartitionSize is %s in sharing config %s, but %s in node pool %s %s",
                          sharing->partition_size, config->meta.name, type->meta.name, pool->meta.name,
                          profiles);
    }
    if (sharing->strategy == SHARING_MPS && sharing->clients > type->max_mps_clients) {
        Suspect culprit = validation_blame(validation, (Suspect[]){{config, "/maxSharedClientsPerGpu"},
                                                                   {pool, "/sharingConfig"},
                                                                   {spec, "/type"},
                                                                   {type, "/maxMpsClients"},
                                                                   {0}});
        validation_refuse(
            validation, culprit.object, culprit.field,
            "maxSharedClientsPerGpu is %" G_GINT64_FORMAT
            " in sharing config %s, but MPS on %s in node pool %s allows at most %" G_GINT64_FORMAT,
            sharing->clients, config->meta.name, type->meta.name, pool->meta.name, type->max_mps_clients);
    }
}

/* Nothing bounds what allocations ask of a resource that is not limited, until the pool starts to count it.
 */
static void validate_coverage(Validation *validation, const NodePool *config)
{
    const Pool *pool = fleet_pool(validation->fleet, config->meta.name);
    for (Resource r = CPU; pool && r < RESOURCE_COUNT; r++) {
        if (!(covered_resources(config) & RESOURCE_BIT(r)))
            continue;
        int64_t total = 0;
        FOR_EACH_NODE (node, pool->bookings) {
            const Demand *demand = &((const Allocation *)g_tree_node_value(node))->demand;
            total += MAX(0, amounts_units(&demand->resources, r, 1, ROUND_UP)) * demand->count;
            if (total > MOST_UNITS.of[r]) {
                validation_refuse(validation, config, "/coveredResources",
                                  "the allocations in %s ask for more %s than allot can count", pool->name,
                                  RESOURCE_NAMES[r]);
                break;
            }
        }
    }
}

void validate_node_move(Validation *validation, const Node *earlier)
{
    const Node *node = fleet_get(validation->fleet, KIND_NODE, earlier->meta.name);
    const NodeState *state =
        node_index_find(&fleet_pool(validation->fleet, earlier->node_pool)->node_index, earlier->meta.name);
    if (!earlier->schedulable && node->schedulable)
        validation_warn(validation, node, "/schedulable", "this uncordons %s, and ends any drain of it",
                        node->meta.name);
    if (state && state->residents.count > 0 && g_strcmp0(node->node_pool, earlier->node_pool) != 0)
        validation_refuse(validation, node, "/nodePool",
                          "%s cannot leave %s while %s is placed on it; drain it first", node->meta.name,
                          earlier->node_pool, state->residents.items->allocation->meta.name);
}

void validate_objects(Validation *validation)
{
    FOR_EACH_POINTER (const Object, object, validation->written) {
        if (object->kind == KIND_NODE_POOL && validation_changed(validation, object))
            validate_coverage(validation, (const NodePool *)object);
        if (object->kind == KIND_SHARING_CONFIG)
            validate_sharing(validation, (const SharingConfig *)object);
        if (object->kind == KIND_WEBHOOK)
            validate_webhook(validation, (const Webhook *)object);
        if (object->kind == KIND_TOKEN)
            validate_token(validation, (const Token *)object);
        if (object->kind == KIND_ACCELERATOR_SPEC && ((const AcceleratorSpec *)object)->install_gpu_drivers)
            validation_warn(
                validation, object, "/installGpuDrivers",
                "installGpuDrivers is deprecated on an accelerator spec; set it on the node pool, "
                "where it wins");
    }

    bool specs = validation_changed_any(validation, KIND_ACCELERATOR_TYPE) ||
                 validation_changed_any(validation, KIND_ACCELERATOR_SPEC);
    if (specs)
        FOR_EACH_NODE (node, fleet_objects(validation->fleet, KIND_ACCELERATOR_SPEC))
            validate_driver(validation, g_tree_node_value(node));
    if (specs || validation_changed_any(validation, KIND_SHARING_CONFIG) ||
        validation_changed_any(validation, KIND_NODE_POOL))
        FOR_EACH_NODE (node, fleet_objects(validation->fleet, KIND_NODE_POOL))
            validate_hardware(validation, g_tree_node_value(node));
}
