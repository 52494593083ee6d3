#include "access.h"

#include "bounds.h"
#include "kinds.h"

#define AGENT_WEBHOOK_PREFIX "agent-"
#define AS_AGENT (AS_CLUSTER_AGENT | AS_NODE_AGENT)

Standing token_standing(const Token *token)
{
    switch (token->role) {
    case ROLE_ADMIN:
        return AS_ADMIN;
    case ROLE_VIEWER:
        return AS_VIEWER;
    case ROLE_TEAM:
        return AS_TEAM;
    default:
        return token->cluster ? AS_CLUSTER_AGENT : AS_NODE_AGENT;
    }
}

bool token_has_expired(const Token *token, Time now)
{
    return token->expires_at && token->expires_at <= now;
}

char *token_describe(const Token *token)
{
    const char *scope = token->team        ? token->team
                        : token->cluster   ? token->cluster
                        : token->node_pool ? token->node_pool
                                           : token->node;
    if (!scope)
        return g_strdup_printf("token %s (%s)", token->meta.name, ROLE_NAMES[token->role]);
    return g_strdup_printf("token %s (%s %s)", token->meta.name,
                           token->team        ? "team"
                           : token->cluster   ? "agent of cluster"
                           : token->node_pool ? "agent of node pool"
                                              : "agent of node",
                           scope);
}

unsigned access_readers(Kind kind)
{
    switch (kind) {
    case KIND_TOKEN:
        return AS_ADMIN | AS_VIEWER;
    case KIND_WEBHOOK:
        return AS_ADMIN | AS_VIEWER | AS_AGENT;
    case KIND_NODE:
    case KIND_NODE_POOL:
        return AS_ANYONE;
    default:
        return AS_FLEET_READER;
    }
}

unsigned access_writers(Kind kind)
{
    switch (kind) {
    case KIND_ALLOCATION:
        return AS_ADMIN | AS_TEAM | AS_CLUSTER_AGENT;
    case KIND_NODE:
    case KIND_WEBHOOK:
        return AS_ADMIN | AS_AGENT;
    default:
        return AS_ADMIN;
    }
}

char *access_webhook_name(const char *node)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, node, -1);
    bool fits = strlen(AGENT_WEBHOOK_PREFIX) + strlen(node) <= MAX_NAME_LENGTH;
    return g_strconcat(AGENT_WEBHOOK_PREFIX, fits ? node : digest, NULL);
}

static bool is_named(const char *scope, const char *name)
{
    return scope && name && g_str_equal(scope, name);
}

static bool covers_pool(const Fleet *fleet, const Token *agent, const char *name)
{
    const NodePool *pool = fleet_get(fleet, KIND_NODE_POOL, name);
    return is_named(agent->node_pool, name) || (pool && is_named(agent->cluster, pool->cluster));
}

static bool covers_node(const Fleet *fleet, const Token *agent, const Node *node)
{
    return node && (is_named(agent->node, node->meta.name) || covers_pool(fleet, agent, node->node_pool));
}

static bool is_own_webhook(const Fleet *fleet, const Token *agent, const Webhook *webhook)
{
    g_autofree char *name = webhook->node ? access_webhook_name(webhook->node) : NULL;
    return is_named(name, webhook->meta.name) && !webhook->node_pool &&
           covers_node(fleet, agent, fleet_get(fleet, KIND_NODE, webhook->node));
}

static bool is_in_scope(const Fleet *fleet, const Token *agent, const Object *object)
{
    const Allocation *allocation = (const Allocation *)object;
    const Node *own = fleet_get(fleet, KIND_NODE, agent->node);
    switch (object->kind) {
    case KIND_NODE:
        return covers_node(fleet, agent, (const Node *)object);
    case KIND_NODE_POOL:
        return covers_pool(fleet, agent, object->name) || (own && is_named(own->node_pool, object->name));
    case KIND_CLUSTER:
        return is_named(agent->cluster, object->name);
    case KIND_WEBHOOK:
        return is_own_webhook(fleet, agent, (const Webhook *)object);
    case KIND_ALLOCATION:
        return is_named(agent->cluster, allocation->demand.cluster) ||
               covers_pool(fleet, agent, allocation->status.booking.node_pool);
    default:
        /* What belongs to no cluster. */
        return true;
    }
}

static bool is_in_subtree(const Fleet *fleet, const char *top, const char *team)
{
    for (const TeamQuota *quota = fleet_get(fleet, KIND_TEAM_QUOTA, team); quota;
         quota = fleet_get(fleet, KIND_TEAM_QUOTA, quota->parent))
        if (g_str_equal(quota->meta.name, top))
            return true;
    return false;
}

bool access_is_managed(const Allocation *allocation)
{
    return allocation->adopted == FLAG_TRUE || MAP_FIND(allocation->meta.labels, MANAGER_LABEL);
}

bool access_may_read(const Fleet *fleet, const Token *token, const Object *object)
{
    return token_standing(token) & access_readers(object->kind) &&
           (token->role != ROLE_AGENT || is_in_scope(fleet, token, object));
}

bool access_may_write(const Fleet *fleet, const Token *token, const Object *object)
{
    if (!(token_standing(token) & access_writers(object->kind)))
        return false;
    if (token->role == ROLE_TEAM)
        return !access_is_managed((const Allocation *)object) &&
               is_in_subtree(fleet, token->team, ((const Allocation *)object)->demand.team);
    /* An agent of a node or a pool may register a node, but not undo what an admin has made of it. */
    if (token_standing(token) == AS_NODE_AGENT && object->kind == KIND_NODE &&
        fleet_get(fleet, KIND_NODE, object->name))
        return false;
    return token->role == ROLE_ADMIN || is_in_scope(fleet, token, object);
}
