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
} LedgerOverlay;

void overlay_clear(LedgerOverlay *overlay);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LedgerOverlay, overlay_clear)

LedgerOverlay overlay_copy(const LedgerOverlay *overlay);

/* Adds `charge` × `sign` to a team's load. */
void overlay_charge(LedgerOverlay *overlay, const Account *team, const Units *charge, int sign);

static inline int64_t overlay_load(const LedgerOverlay *overlay, const Account *account, Resource resource)
{
    if (overlay->vacant)
        return 0;
    return account->load.of[resource] + (overlay->shift ? overlay->shift[account->index].of[resource] : 0);
}

/* Whether every quota from a team up to, but not including, `top` is over. */
static inline bool overlay_is_over_below(const LedgerOverlay *overlay, const Account *account,
                                         const Account *top, Resource resource)
{
    while (account != top && overlay_load(overlay, account, resource) > account->pooled.of[resource])
        account = account->parent;
    return account == top;
}

/* What all the teams at or below an account hold, the part that they keep included. */
Units overlay_held(const LedgerOverlay *overlay, const Account *account);

/* What the quota tree alone leaves to an account. */
Headroom overlay_available_in_tree(const LedgerOverlay *overlay, const Account *account, Resource resource);
/* The same for a team, capped by the pool's capacity. */
Headroom overlay_available(const LedgerOverlay *overlay, const Account *team, Resource resource);

/* The resources of which `need` is more than is available. */
Resources overlay_short_of(const LedgerOverlay *overlay, const Account *team, const Units *need);

/* The lowest quota at or above the team that would not be over with `need` admitted; NULL if all would be. */
const Account *overlay_claimant(const LedgerOverlay *overlay, const Account *team, const Units *need);
