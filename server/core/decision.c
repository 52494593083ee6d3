#include "decision.h"

#include "victims.h"

const char *const OUTCOME_NAMES[] = {"ADMIT", "PREEMPT", "WAIT", "REJECT"};

typedef LIST(Candidate) Candidates;

static Units borrowed_beyond(const Candidate *candidate, const Units *own_victims)
{
    Units borrowed = {0};
    FOR_EACH_RESOURCE (r) {
        int64_t free = candidate->team->pooled.of[r] - candidate->team->load.of[r] + own_victims->of[r];
        borrowed.of[r] = MAX(0, candidate->need.of[r] - MAX(0, free));
    }
    return borrowed;
}

static void measure(const Demand *demand, Candidate *candidate)
{
    const Trial present = {.ledger = &candidate->pool->ledger};
    FOR_EACH_RESOURCE (r) {
        if (!(candidate->pool->covered & RESOURCE_BIT(r)))
            continue;
        candidate->room[r] = demand_room(demand, &present, candidate->team, r);
        if (candidate->need.of[r] > MAX(0, candidate->room[r].amount))
            candidate->short_of |= RESOURCE_BIT(r);
    }
    Units borrowed = borrowed_beyond(candidate, &(Units){0});
    candidate->would_borrow = units_present(&borrowed) != 0;
}

static int own_quota_first(const void *left, const void *right)
{
    return COMPARE(((const Candidate *)left)->would_borrow, ((const Candidate *)right)->would_borrow);
}

/* No eviction makes room for more non-preemptible work than the guarantee. */
static bool is_pinned_out(const Demand *demand, const Candidate *candidate)
{
    const Account *team = candidate->team;
    FOR_EACH_RESOURCE (r)
        if (!demand->preemptible &&
            candidate->need.of[r] > MAX(0, team->guaranteed.of[r] - team->non_preemptible.of[r]))
            return true;
    return false;
}

static bool grant(Decision *decision, Outcome outcome, const Candidate *candidate, GArray *victims)
{
    Units own_victims = {0};
    for (guint i = 0; victims && i < victims->len; i++)
        if (victim_is_own(&g_array_index(victims, Victim, i)))
            units_add(&own_victims, &g_array_index(victims, Victim, i).charge);
    decision->outcome = outcome;
    decision->chosen = candidate;
    decision->victims = victims;
    decision->borrowed = borrowed_beyond(candidate, &own_victims);
    return true;
}

static bool admit(Decision *decision, Candidates candidates)
{
    FOR_EACH (candidate, candidates)
        if (candidate->obstacle == POSSIBLE && !candidate->short_of)
            return grant(decision, OUTCOME_ADMIT, candidate, NULL);
    return false;
}

static bool preempt(Decision *decision, Candidates candidates)
{
    FOR_EACH (candidate, candidates) {
        if (candidate->obstacle != POSSIBLE || is_pinned_out(&decision->request->demand, candidate))
            continue;
        GArray *victims = victims_choose(decision->request, candidate);
        if (victims)
            return grant(decision, OUTCOME_PREEMPT, candidate, victims);
    }
    return false;
}

static void refuse(Decision *decision, Candidates candidates)
{
    decision->outcome = OUTCOME_REJECT;
    decision->chosen = candidates.count > 0 ? candidates.items : NULL;
    FOR_EACH (candidate, candidates) {
        if (candidate->obstacle == POSSIBLE) {
            decision->outcome = OUTCOME_WAIT;
            decision->chosen = candidate;
            return;
        }
    }
}

Decision decide(const Fleet *fleet, const Allocation *request, G_GNUC_UNUSED Time now)
{
    Decision decision = {
        .fleet = fleet, .request = request, .candidates = demand_candidates(fleet, &request->demand)};
    Candidates candidates = {(Candidate *)(void *)decision.candidates->data, decision.candidates->len};
    FOR_EACH (candidate, candidates)
        measure(&request->demand, candidate);
    if (request->demand.node_pools.count == 0 && candidates.count > 1)
        g_array_sort(decision.candidates, own_quota_first);

    if (!admit(&decision, candidates) && !preempt(&decision, candidates))
        refuse(&decision, candidates);
    return decision;
}

void decision_clear(Decision *decision)
{
    g_clear_pointer(&decision->candidates, g_array_unref);
    g_clear_pointer(&decision->victims, g_array_unref);
}
