#include "placement_reason.h"

#include "placement.h"
#include "sentence.h"

static const char *explain_closed_node(const Sentence *about, const Node *node)
{
    say(about, "node {s} takes no new work: {s}", node->meta.name,
        !node->schedulable                      ? "it is cordoned"
        : node->status.readiness == NODE_SILENT ? "it has stopped reporting"
        : node->status.report.error             ? "it failed to apply its policy"
                                                : "it is changing to a new sharing config or driver");
    return "NODE_UNAVAILABLE";
}

const char *explain_no_place(const Demand *demand, const Candidate *chosen, GString *text)
{
    const Pool *pool = chosen->pool;
    const Sentence *about = &(Sentence){text, pool, first_resource(chosen->short_of)};
    const NodeState *named = demand->node ? node_index_find(&pool->node_index, demand->node) : NULL;
    if (named && !named->open)
        return explain_closed_node(about, named->node);

    int64_t free = 0;
    int64_t most = 0;
    size_t busy = 0;
    FOR_EACH_NODE (node, pool->node_index.open) {
        const NodeState *host = g_tree_node_value(node);
        if (named && host != named)
            continue;
        NodeFreeSpace space;
        free_space_measure(&space, pool, host, &(OccupancyFilter){0});
        int64_t here =
            about->resource != GPU
                ? CLAMP(space.spare.of[about->resource], 0, MOST_UNITS.of[about->resource])
                : free_space_slots(&space) * pool->slots_per_gpu / host->partitions / host->clients;
        free = MIN(UNLIMITED, free + here);
        most = MAX(most, here);
        busy += host->node->status.report.busy.count;
    }
    int64_t need = chosen->need.of[about->resource];
    int64_t copy = chosen->copy.of[about->resource];
    say(about,
        demand->count > 1 ? "{s} needs {A} on one node for each of {i} copies" : "{s} needs {A} on one node",
        account_name(chosen->team), copy, demand->count);
    if (g_tree_nnodes(pool->node_index.open) > 0 && free >= need && !placement_is_in_reach(demand, chosen)) {
        say(about,
            ", but even empty, the nodes of {p} that take new work could not hold that; see their drift");
        return "NO_CAPACITY";
    }
    if (free < need && named)
        say(about, ", but node {s} has only {a} free", named->name, free);
    else if (free < need)
        say(about, ", but the nodes of {p} that take new work have only {a} free", free);
    else if (most < copy)
        say(about, "; {p} has {a} free, but it is fragmented: no node has more than {a}", free, most);
    else
        say(about,
            "; {p} has {a} free, but it is fragmented over nodes and GPUs in pieces that are too small",
            free);
    if (busy > 0)
        say(about, "; {i} more {s} busy with work that nobody booked", (int64_t)busy,
            busy == 1 ? "device is" : "devices are");
    return free < need ? "NO_CAPACITY" : "FRAGMENTED";
}

const char *explain_no_nodes_fit(const Demand *demand, const Candidate *chosen, GString *text)
{
    const Pool *pool = chosen->pool;
    Sentence about = {text, pool, GPU};
    FOR_EACH_RESOURCE (r) {
        about.resource = r;
        if (pool_per_node(pool, r) != ABSENT && chosen->copy.of[r] > pool_per_node(pool, r)) {
            say(&about,
                "a copy runs on one node, and those of {p} have {A}, not {a}; use count to spread the work "
                "over several",
                pool_per_node(pool, r), chosen->copy.of[r]);
            return "EXCEEDS_NODE";
        }
    }
    if (g_tree_nnodes(pool->nodes) == 0)
        say(&about, "{p} places work on nodes, and has none");
    else
        say(&about, "even empty, {s} of {p} could hold only {i} of the {i} copies",
            demand->node ? "that node" : "the nodes", placement_ceiling(demand, chosen), demand->count);
    return "EXCEEDS_NODE";
}
