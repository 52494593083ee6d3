/* What a token may do. docs/access.md says the same for users. */
#pragma once

#include "fleet.h"

/* The name of the token that the server is started with. */
#define FIRST_TOKEN "admin"

/* Marks what `allot kube` keeps. A team that could release such an allocation would go on using its GPUs. */
#define MANAGER_LABEL "allot/managed-by"

/* The roles, with agents told apart by their scope. */
typedef enum {
    AS_ADMIN = 1 << 0,
    AS_VIEWER = 1 << 1,
    AS_TEAM = 1 << 2,
    AS_CLUSTER_AGENT = 1 << 3,
    AS_NODE_AGENT = 1 << 4, /* of a node or a pool */
} Standing;
#define AS_FLEET_READER (AS_ADMIN | AS_VIEWER | AS_TEAM | AS_CLUSTER_AGENT)
#define AS_ANYONE (AS_FLEET_READER | AS_NODE_AGENT)

Standing token_standing(const Token *token);
bool token_has_expired(const Token *token, Time now);
/* For sentences: "token ci, of team speech". */
char *token_describe(const Token *token);

/* Who may read or write at least some objects of a kind. */
unsigned access_readers(Kind kind);
unsigned access_writers(Kind kind);

bool access_may_read(const Fleet *fleet, const Token *token, const Object *object);
/* Whether it may make an object what it is, or change or delete one that is so. */
bool access_may_write(const Fleet *fleet, const Token *token, const Object *object);

/* Whether an allocation is one that only an admin or a cluster's agent may make or change. */
bool access_is_managed(const Allocation *allocation);

/* The one webhook that an agent's token may make for a node. */
char *access_webhook_name(const char *node);
