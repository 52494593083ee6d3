#include "access.h"

#include "bounds.h"
#include "kinds.h"

#define AGENT_WEBHOOK_PREFIX "agent-"

bool principal_is(const Principal *principal, RoleSet roles)
{
    return 1U << principal->rights.role & roles;
}

char *principal_describe(const Principal *principal)
{
    const ScopedRole *of = &principal->rights;
    g_autofree char *role = of->team        ? g_strconcat("team ", of->team, NULL)
                            : of->cluster   ? g_strconcat("agent of cluster ", of->cluster, NULL)
                            : of->node_pool ? g_strconcat("agent of node pool ", of->node_pool, NULL)
                            : of->node      ? g_strconcat("agent of node ", of->node, NULL)
                                            : g_strdup(of->role == CALLER_ADMIN ? "admin" : "viewer");
    return g_strdup_printf("%s %s (%s)", principal->noun, principal->name, role);
}

bool token_has_expired(const Token *token, Time now)
{
    return token->expires_at && token->expires_at <= now;
}

bool access_is_managed(const Allocation *allocation)
{
    return allocation->adopted == FLAG_TRUE || MAP_FIND(allocation->meta.labels, MANAGER_LABEL);
}

char *access_webhook_name(const char *node)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, node, -1);
    bool fits = strlen(AGENT_WEBHOOK_PREFIX) + strlen(node) <= MAX_NAME_LENGTH;
    return g_strconcat(AGENT_WEBHOOK_PREFIX, fits ? node : digest, NULL);
}

/* Which objects of a kind a role reaches. */
typedef enum { NONE, ALL, OWN, OWN_IF_NEW, OWN_TEAMS } Reach;

/* What each role {reads, writes}. Whatever is not listed is denied, to an admin too. */
// clang-format off
static const Reach ACCESS[KIND_COUNT][CALLER_ROLE_COUNT][2] = {
    /*                         unknown admin       viewer team              cluster     node or pool */
    [KIND_ACCELERATOR_TYPE] = {{NONE}, {ALL, ALL}, {ALL}, {ALL},            {ALL}},
    [KIND_ACCELERATOR_SPEC] = {{NONE}, {ALL, ALL}, {ALL}, {ALL},            {ALL}},
    [KIND_SHARING_CONFIG]   = {{NONE}, {ALL, ALL}, {ALL}, {ALL},            {ALL}},
    [KIND_PRIORITY_CLASS]   = {{NONE}, {ALL, ALL}, {ALL}, {ALL},            {ALL}},
    [KIND_TEAM_QUOTA]       = {{NONE}, {ALL, ALL}, {ALL}, {ALL},            {ALL}},
    [KIND_CLUSTER]          = {{NONE}, {ALL, ALL}, {ALL}, {ALL},            {OWN}},
    [KIND_NODE_POOL]        = {{NONE}, {ALL, ALL}, {ALL}, {ALL},            {OWN},      {OWN}},
    [KIND_NODE]             = {{NONE}, {ALL, ALL}, {ALL}, {ALL},            {OWN, OWN}, {OWN, OWN_IF_NEW}},
    [KIND_ALLOCATION]       = {{NONE}, {ALL, ALL}, {ALL}, {ALL, OWN_TEAMS}, {OWN, OWN}},
    [KIND_WEBHOOK]          = {{NONE}, {ALL, ALL}, {ALL}, {NONE},           {OWN, OWN}, {OWN, OWN}},
    [KIND_TOKEN]            = {{NONE}, {ALL, ALL}, {ALL}},
};
// clang-format on

static bool is_named(const char *scope, const char *name)
{
    return scope && name && g_str_equal(scope, name);
}

static bool covers_pool(const Fleet *fleet, const ScopedRole *agent, const char *name)
{
    const NodePool *pool = fleet_get(fleet, KIND_NODE_POOL, name);
    return is_named(agent->node_pool, name) || (pool && is_named(agent->cluster, pool->cluster));
}

static bool covers_node(const Fleet *fleet, const ScopedRole *agent, const Node *node)
{
    return node && (is_named(agent->node, node->meta.name) || covers_pool(fleet, agent, node->node_pool));
}

static bool is_own_webhook(const Fleet *fleet, const ScopedRole *agent, const Webhook *webhook)
{
    g_autofree char *name = webhook->node ? access_webhook_name(webhook->node) : NULL;
    return is_named(name, webhook->meta.name) && !webhook->node_pool &&
           covers_node(fleet, agent, fleet_get(fleet, KIND_NODE, webhook->node));
}

static bool is_own(const Fleet *fleet, const ScopedRole *agent, const Object *object)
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
        return false;
    }
}

static bool is_own_teams(const Fleet *fleet, const char *top, const Allocation *allocation)
{
    for (const TeamQuota *quota = fleet_get(fleet, KIND_TEAM_QUOTA, allocation->demand.team); quota;
         quota = fleet_get(fleet, KIND_TEAM_QUOTA, quota->parent))
        if (g_str_equal(quota->meta.name, top))
            return !access_is_managed(allocation);
    return false;
}

static bool allows(const Fleet *fleet, const ScopedRole *rights, Access access, const Object *object)
{
    Reach reach = ACCESS[object->kind][rights->role][access];
    if (reach == OWN_TEAMS)
        return object->kind == KIND_ALLOCATION && is_own_teams(fleet, rights->team, (const void *)object);
    /* An agent may register a node, but not undo what an admin has made of it. */
    if (reach == OWN_IF_NEW && !fleet_get(fleet, object->kind, object->name))
        reach = OWN;
    return reach == ALL || (reach == OWN && is_own(fleet, rights, object));
}

RoleSet access_roles(Kind kind, Access access)
{
    RoleSet roles = 0;
    for (CallerRole role = 0; role < CALLER_ROLE_COUNT; role++)
        roles |= ACCESS[kind][role][access] == NONE ? 0 : 1U << role;
    return roles;
}

bool access_may_read(const Fleet *fleet, const Principal *principal, const Object *object)
{
    return allows(fleet, &principal->rights, ACCESS_READ, object);
}

bool access_may_write(const Fleet *fleet, const Principal *principal, const Object *object)
{
    return allows(fleet, &principal->rights, ACCESS_WRITE, object);
}
