/* With placement, each copy runs on one node. */
#include "rule.h"

/* With nothing held and every node usable. */
static int64_t most_copies(const Candidate *candidate)
{
    const Pool *pool = candidate->pool;
    int64_t per_node = MAX_COPIES;
    FOR_EACH_RESOURCE (r)
        if (candidate->copy.of[r] > 0 && pool_per_node(pool, r) != ABSENT)
            per_node = MIN(per_node, pool_per_node(pool, r) / candidate->copy.of[r]);

    /* The part of a device that a copy takes cannot be split between two. */
    int64_t clients =
        pool->slots_per_gpu % pool->setup.partitions == 0 ? pool->slots_per_gpu / pool->setup.partitions : 1;
    int64_t devices = pool_per_node(pool, GPU) / clients;
    int64_t whole = candidate->copy.of[GPU] / clients;
    int64_t part = candidate->copy.of[GPU] % clients;
    if (part > 0)
        per_node = MIN(per_node, devices * (clients / part) / (whole * (clients / part) + 1));
    return per_node * (candidate->request->demand.node ? 1 : g_tree_nnodes(pool->nodes));
}

static bool forbids(const Candidate *candidate)
{
    return candidate->pool->config->placement && most_copies(candidate) < candidate->request->demand.count;
}

static const char *explain_rejection(const Sentence *about, const Candidate *candidate)
{
    const Pool *pool = candidate->pool;
    const Demand *demand = &candidate->request->demand;
    FOR_EACH_RESOURCE (r) {
        if (pool_per_node(pool, r) != ABSENT && candidate->copy.of[r] > pool_per_node(pool, r)) {
            about = &(Sentence){about->text, pool, r};
            say(about,
                "a copy runs on one node, and those of %s have %s, not %s; use count to spread the work "
                "over several",
                pool->name, AMOUNT(about, pool_per_node(pool, r)), NUMBER(about, candidate->copy.of[r]));
            return "EXCEEDS_NODE";
        }
    }
    if (g_tree_nnodes(pool->nodes) == 0)
        say(about, "%s places work on nodes, and has none", pool->name);
    else
        say(about, "even empty, %s of %s could hold only %s of the %s copies",
            demand->node ? "that node" : "the nodes", pool->name, digits(most_copies(candidate)).text,
            digits(demand->count).text);
    return "EXCEEDS_NODE";
}

const AdmissionRule RULE_NODE_SIZE = {forbids, .explain_rejection = explain_rejection};
