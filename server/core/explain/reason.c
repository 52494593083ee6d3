#include "reason.h"

#include "placement_reason.h"
#include "sentence.h"
#include "version.h"

#define MOST_NAMED 3

static int64_t free_guarantee(const Account *team, Resource resource)
{
    return MAX(0, team->guaranteed.of[resource] - team->load.of[resource]);
}

static void say_free_guarantee(const Sentence *about, const Account *team)
{
    int64_t guaranteed = team->guaranteed.of[about->resource];
    if (guaranteed == 0)
        say(about, "{s} has no guarantee in {p}", account_name(team));
    else
        say(about, "{s} has {a} of its guaranteed {A} free in {p}", account_name(team),
            free_guarantee(team, about->resource), guaranteed);
}

static const char *explain_admission(const Decision *decision, GString *text)
{
    const Candidate *chosen = decision->chosen;
    Resources borrowed = units_present(&decision->borrowed);
    const Sentence *about =
        &(Sentence){text, chosen->pool, first_resource(borrowed ? borrowed : units_present(&chosen->need))};
    Resource r = about->resource;
    say_free_guarantee(about, chosen->team);
    if (!borrowed) {
        say(about, " and takes {a}", chosen->need.of[r]);
        return "WITHIN_GUARANTEE";
    }
    say(about, chosen->team->guaranteed.of[r] ? " and borrows {a}" : " and borrows {A}",
        decision->borrowed.of[r]);
    int64_t already = account_borrowed(chosen->team, r);
    if (already > 0)
        say(about, " on top of {a}", already);
    if (chosen->team->borrow_limit.of[r] < UNLIMITED)
        say(about, " (limit {a})", chosen->team->borrow_limit.of[r]);
    return "BORROWING";
}

static void say_victims(const Sentence *about, const GArray *victims, bool own)
{
    int64_t count = 0;
    for (guint i = 0; i < victims->len; i++) {
        const Victim *victim = &g_array_index(victims, Victim, i);
        if (victim_is_own(victim) == own && count++ < MOST_NAMED)
            say(about, own ? "{s}{s}" : "{s}{s} of team {s}", count > 1 ? ", " : "",
                victim->allocation->meta.name, victim->allocation->demand.team);
    }
    if (count > MOST_NAMED)
        say(about, " and {i} more", count - MOST_NAMED);
}

static const char *explain_preemption(const Decision *decision, GString *text)
{
    const Candidate *chosen = decision->chosen;
    const GArray *victims = decision->victims;
    const Sentence *about = &(Sentence){
        text, chosen->pool, first_resource(victims ? chosen->short_of : units_present(&chosen->need))};
    Resource r = about->resource;
    if (!victims) {
        say(about, "{s} can have {A} in {p} once the work that is being evicted there has left",
            account_name(chosen->team), chosen->need.of[r]);
        return "AWAITING_EVICTIONS";
    }
    bool others = !victim_is_own(&g_array_index(victims, Victim, 0));
    bool own = victim_is_own(&g_array_index(victims, Victim, victims->len - 1));

    say(about, "{s} needs {A} in {p} and ", account_name(chosen->team), chosen->need.of[r]);
    say(about,
        chosen->room[r].amount < chosen->need.of[r] ? "can take {a} now, so it "
                                                    : "no node has the room, so it ",
        MAX(0, chosen->room[r].amount));
    if (others) {
        say(about, units_present(&decision->borrowed) ? "takes back what its group lent by evicting "
                                                      : "takes back what it lent by evicting ");
        say_victims(about, victims, false);
    }
    if (own) {
        say(about, "{s}evicts its own lower-priority ", others ? ", and " : "");
        say_victims(about, victims, true);
    }
    return others ? "RECLAIMING" : "PREEMPTING_OWN";
}

static const char *explain_limit(const Sentence *about, const Account *team, const Account *quota)
{
    Resource r = about->resource;
    if (quota == team)
        say(about, "it already holds {a}", team->load.of[r]);
    else
        say(about, "its group {s} already holds {a}", account_name(quota), quota->load.of[r]);
    if (quota->borrow_limit.of[r] == 0) {
        say(about, " of its guaranteed {a} and may not borrow", quota->pooled.of[r]);
        return "GUARANTEE_IN_USE";
    }
    say(about, " of at most {a} ({a} guaranteed and {a} borrowed)", account_limit(quota, r),
        quota->pooled.of[r], quota->borrow_limit.of[r]);
    return "BORROW_LIMIT_REACHED";
}

static const char *explain_holdback(const Candidate *chosen, GString *text)
{
    const Allocation *waiter = chosen->held_back_by;
    say(&(Sentence){text, chosen->pool, GPU},
        "{s} of team {s} has waited more than {i} seconds for {p}, so room is being kept for it and later "
        "requests wait",
        waiter->meta.name, waiter->demand.team, chosen->pool->cluster->max_overtake_seconds);
    return "HELD_BACK";
}

/* The resources that the quotas themselves, and not the nodes, leave it short of. */
static Resources short_of_quota(const Candidate *chosen)
{
    Resources lacking = 0;
    FOR_EACH_RESOURCE (r)
        if (chosen->need.of[r] > MAX(0, chosen->room[r].amount) &&
            !(chosen->unplaced && chosen->room[r].rule == RULE_CAPACITY))
            lacking |= RESOURCE_BIT(r);
    return lacking;
}

static const char *explain_wait(const Decision *decision, GString *text)
{
    const Candidate *chosen = decision->chosen;
    if (chosen->held_back_by)
        return explain_holdback(chosen, text);
    const Demand *demand = &decision->request->demand;
    const NodeState *named =
        chosen->unplaced && demand->node ? node_index_find(&chosen->pool->node_index, demand->node) : NULL;
    if (chosen->unplaced && (!short_of_quota(chosen) || (named && !named->open)))
        return explain_no_place(demand, chosen, text);
    const Account *team = chosen->team;
    const Sentence *about = &(Sentence){text, chosen->pool, first_resource(short_of_quota(chosen))};
    Resource r = about->resource;
    Headroom room = chosen->room[r];
    int64_t unpinned = MAX(0, team->guaranteed.of[r] - team->non_preemptible.of[r]);
    if (!decision->request->demand.preemptible && chosen->need.of[r] > unpinned)
        room.rule = RULE_NON_PREEMPTIBLE;

    say(about, "{s} needs {A} in {p} but can take only {a} now: ", account_name(team), chosen->need.of[r],
        MAX(0, room.amount));
    switch (room.rule) {
    case RULE_NON_PREEMPTIBLE:
        say(about,
            "work that cannot be preempted must stay within its guarantee of {a}, and already holds {a}",
            team->guaranteed.of[r], team->non_preemptible.of[r]);
        return "NON_PREEMPTIBLE_LIMIT";
    case RULE_CAPACITY:
        say(about, "the pool's usable nodes have {a}, and {a} are in use",
            chosen->pool->ledger.capacity.of[r], chosen->pool->ledger.held.of[r]);
        return "NO_CAPACITY";
    case RULE_IDLE_QUOTA:
        if (chosen->need.of[r] <= free_guarantee(team, r)) {
            say(about,
                "that is within its guarantee of {a}, but what it lent is held by work that it may not evict "
                "now, "
                "such as non-preemptible work or a reservation",
                team->guaranteed.of[r]);
            return "NO_IDLE_QUOTA";
        }
        say(about,
            "it holds {a} with a guarantee of {a}, and other teams have no more to lend until their work "
            "ends",
            team->load.of[r], team->guaranteed.of[r]);
        return "NO_IDLE_QUOTA";
    default:
        return explain_limit(about, team, room.quota);
    }
}

static const char *explain_ceiling(const Sentence *about, const Candidate *chosen)
{
    Resource r = about->resource;
    const Account *quota = chosen->ceiling.quota;
    say(about, "{s} asks for {A} in {p} but can never have more than {a} there: ", account_name(chosen->team),
        chosen->need.of[r], chosen->ceiling.amount);
    if (chosen->ceiling.rule == RULE_NON_PREEMPTIBLE) {
        say(about, "work that cannot be preempted must stay within its guarantee");
        return "EXCEEDS_LIMIT";
    }
    if (!quota) {
        say(about, chosen->ceiling.amount >= chosen->pool->ledger.full_capacity.of[r]
                       ? "that is all the pool has"
                       : "the rest of the pool is not lent out");
        return "EXCEEDS_CAPACITY";
    }
    if (quota == chosen->team)
        say(about, "it is guaranteed {a}", quota->pooled.of[r]);
    else
        say(about, "its group {s} has {a} to share", account_name(quota), quota->pooled.of[r]);
    say(about, quota->borrow_limit.of[r] ? " and may borrow {a}" : " and may not borrow",
        quota->borrow_limit.of[r]);
    return "EXCEEDS_LIMIT";
}

static const char *explain_obstacle(const Demand *demand, const Candidate *chosen, GString *text)
{
    const Sentence *about = &(Sentence){text, chosen->pool, chosen->obstacle_resource};
    const Account *quota = chosen->ceiling.quota;
    switch (chosen->obstacle) {
    case TEAM_DISABLED:
        say(about, quota == chosen->team ? "{s} is disabled" : "{s} belongs to {s}, which is disabled",
            demand->team, account_name(quota));
        say(about, " and admits nothing new");
        return "TEAM_DISABLED";
    case PRIORITY_ABOVE_CAP:
        say(about, "the request has priority {i}, but {s} may claim at most {i}", demand->priority,
            account_name(quota), quota->quota->max_priority);
        return "PRIORITY_TOO_HIGH";
    case SEVERAL_SHARED_SLOTS:
        say(about,
            "each GPU in {p} is shared as {i} slots, and a copy may have only one; ask for slots: 1, with "
            "count: {i} if "
            "the work can be split, or use a pool that is not shared",
            chosen->pool->slots_per_gpu, chosen->need.of[GPU]);
        return "ONE_SHARED_SLOT";
    case COPIES_OF_NOTHING:
        say(about, "the request asks for nothing that {p} counts, so it may have at most {i} copies, not {i}",
            (int64_t)MAX_UNCOUNTED_COPIES, demand->count);
        return "NOTHING_COUNTED";
    case NO_NODES_FIT:
        return explain_no_nodes_fit(demand, chosen, text);
    default:
        return explain_ceiling(about, chosen);
    }
}

static void say_mismatch(const Decision *decision, const char *name, GString *text)
{
    const Demand *demand = &decision->request->demand;
    const Pool *pool = fleet_pool(decision->fleet, name);
    const Sentence *about = &(Sentence){text, pool, GPU};
    Mismatch mismatch = pool ? demand_mismatch(decision->fleet, demand, pool) : NO_QUOTA_THERE;
    if (mismatch == OTHER_CLUSTER)
        say(about, "{p} is in cluster {s}, not {s}", pool->config->cluster, demand->cluster);
    else if (mismatch == OTHER_NODE)
        say(about,
            fleet_get(decision->fleet, KIND_NODE, demand->node) ? "node {s} is not in {p}"
                                                                : "node {s} has been deleted",
            demand->node);
    else if (mismatch == OTHER_TYPE)
        say(about, "{p} has {s}, not {s}", pool->spec->type, demand->accelerator_type);
    else if (mismatch == OLDER_DRIVER)
        say(about, "{p} has driver {s}, older than {s}", pool->spec->driver_version, demand->driver_version);
    else
        say(about, "it has no quota in {s}", name);
}

static const char *explain_no_pool(const Decision *decision, GString *text)
{
    const Demand *demand = &decision->request->demand;
    const TeamQuota *quota = fleet_get(decision->fleet, KIND_TEAM_QUOTA, demand->team);
    g_autoptr(GPtrArray) pools = g_ptr_array_new();
    FOR_EACH (name, demand->node_pools)
        g_ptr_array_add(pools, *name);
    if (pools->len == 0) {
        FOR_EACH (entry, quota->resources)
            g_ptr_array_add(pools, entry->pool);
        FOR_EACH (entry, quota->lending.absolute_borrow_limits)
            if (!MAP_FIND(quota->resources, entry->pool))
                g_ptr_array_add(pools, entry->pool);
    }
    g_string_append_printf(text,
                           pools->len ? "no pool of %s matches the request: " : "%s has no quota in any pool",
                           demand->team);
    for (guint i = 0; i < MIN(pools->len, MOST_NAMED); i++) {
        g_string_append(text, i ? "; " : "");
        say_mismatch(decision, g_ptr_array_index(pools, i), text);
    }
    if (pools->len > MOST_NAMED)
        g_string_append_printf(text, "; nor do %u more", pools->len - MOST_NAMED);
    return "NO_MATCHING_POOL";
}

const char *decision_reason(const Decision *decision, GString *text)
{
    const Demand *demand = &decision->request->demand;
    const Candidate *chosen = decision->chosen;
    if (!chosen)
        return explain_no_pool(decision, text);

    const char *code = decision->outcome == OUTCOME_ADMIT     ? explain_admission(decision, text)
                       : decision->outcome == OUTCOME_PREEMPT ? explain_preemption(decision, text)
                       : decision->outcome == OUTCOME_WAIT    ? explain_wait(decision, text)
                                                              : explain_obstacle(demand, chosen, text);
    const Sentence *about = &(Sentence){text, chosen->pool, GPU};
    if (!decision_grants(decision) && decision->candidates->len > 1 && chosen->obstacle != TEAM_DISABLED &&
        chosen->obstacle != PRIORITY_ABOVE_CAP)
        say(about, decision->outcome == OUTCOME_WAIT ? "; its other pools have no room for it either"
                                                     : "; it fits in none of its other pools either");
    if (decision->outcome == OUTCOME_WAIT && decision->request->status.backoff_until != 0)
        say(about, "; having just been evicted itself, it may not evict others yet");
    if (decision->outcome != OUTCOME_REJECT && version_is_known(demand->driver_version) &&
        !version_is_known(chosen->pool->spec->driver_version))
        say(about, "; the driver version of {p} is unknown, and may be older than {s}",
            demand->driver_version);
    return code;
}
