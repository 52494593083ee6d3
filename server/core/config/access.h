/* Who is calling, and what they may do. docs/access.md says the same for users. */
#pragma once

#include "fleet.h"

/* The name of the token that the server is started with. */
#define FIRST_TOKEN "admin"

/* Marks what `allot kube` keeps. A team that could release such an allocation would go on using its GPUs. */
#define MANAGER_LABEL "allot/managed-by"

/* The roles, with agents told apart by their scope. A node agent's is a node or a pool. */
typedef enum {
    CALLER_UNKNOWN,
    CALLER_ADMIN,
    CALLER_VIEWER,
    CALLER_TEAM,
    CALLER_CLUSTER_AGENT,
    CALLER_NODE_AGENT,
    CALLER_ROLE_COUNT
} CallerRole;
typedef unsigned RoleSet;
#define AS(role) (1U << CALLER_##role)

typedef struct {
    CallerRole role;
    const char *team, *cluster, *node_pool, *node;
} ScopedRole;

/* Who is calling, apart from how they proved it. A zeroed one may do nothing. */
typedef struct {
    const char *noun; /* what sentences put before the name */
    const char *name;
    ScopedRole rights;
} Principal;

bool principal_is(const Principal *principal, RoleSet roles);
/* For sentences: "token ci (team speech)". */
char *principal_describe(const Principal *principal);
bool token_has_expired(const Token *token, Time now);

typedef enum { ACCESS_READ, ACCESS_WRITE } Access;
/* Who may read or write at least some objects of a kind. */
RoleSet access_roles(Kind kind, Access access);
bool access_may_read(const Fleet *fleet, const Principal *principal, const Object *object);
/* Whether it may make an object what it is, or change or delete one that is so. */
bool access_may_write(const Fleet *fleet, const Principal *principal, const Object *object);

/* Whether an allocation is one that only an admin or a cluster's agent may make or change. */
bool access_is_managed(const Allocation *allocation);
/* The one webhook that an agent may make for a node. */
char *access_webhook_name(const char *node);
