/* A ledger as it would be with some loads changed. The ledger itself is not touched, so readers share it. */
#pragma once

#include "ledger.h"

/* What sets the amount that a team could take. */
typedef enum {
    RULE_GUARANTEE,    /* a quota that may not borrow */
    RULE_BORROW_LIMIT, /* a quota that may borrow no more */
    RULE_IDLE_QUOTA,   /* nobody has more to lend */
    RULE_CAPACITY,
    RULE_NON_PREEMPTIBLE,
    RULE_DISABLED,
} Rule;
extern const char *const RULE_NAMES[];

typedef struct {
    int64_t amount; /* negative above a limit */
    Rule rule;
    const Account *quota; /* whose rule it is, if one quota's */
} Headroom;

typedef struct {
    const Ledger *ledger;
    bool vacant;  /* as with nothing held, and every node ready and schedulable */
    Units *shift; /* to each account's load, by index; NULL until something is charged */
    Units held_shift;
} Trial;

void trial_clear(Trial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

Trial trial_copy(const Trial *trial);

/* Adds `charge` × `sign` to a team's load. */
void trial_charge(Trial *trial, const Account *team, const Units *charge, int sign);

static inline int64_t trial_load(const Trial *trial, const Account *account, Resource resource)
{
    if (trial->vacant)
        return 0;
    return account->load.of[resource] + (trial->shift ? trial->shift[account->index].of[resource] : 0);
}

/* Whether every quota from a team up to, but not including, `top` is over. */
static inline bool trial_is_over_below(const Trial *trial, const Account *account, const Account *top,
                                       Resource resource)
{
    while (account != top && trial_load(trial, account, resource) > account->pooled.of[resource])
        account = account->parent;
    return account == top;
}

/* What all the teams at or below an account hold, the part that they keep included. */
Units trial_held(const Trial *trial, const Account *account);

/* What the quota tree alone leaves to an account. */
Headroom trial_available_in_tree(const Trial *trial, const Account *account, Resource resource);
/* The same for a team, capped by the pool's capacity. */
Headroom trial_available(const Trial *trial, const Account *team, Resource resource);

/* The resources of which `need` is more than is available. */
Resources trial_short_of(const Trial *trial, const Account *team, const Units *need);

/* The lowest quota at or above the team that would not be over with `need` admitted; NULL if all would be. */
const Account *trial_claimant(const Trial *trial, const Account *team, const Units *need);
