#include "placement_reason.h"

#include "placement.h"
#include "sentence.h"

static const char *explain_closed_node(const Sentence *about, const Node *node)
{
    say(about, "node %s takes no new work: %s", node->meta.name,
        !node->schedulable                      ? "it is cordoned"
        : node->status.readiness == NODE_SILENT ? "it has stopped reporting"
        : node->status.report.error             ? "it failed to apply its policy"
                                                : "it is changing to a new sharing config or driver");
    return "NODE_UNAVAILABLE";
}

static int64_t free_in(const Room *room, const Pool *pool, Resource resource)
{
    if (resource != GPU)
        return MIN(resource == CPU ? room->cpu : room->memory, MOST_UNITS.of[resource]);
    return room->slots ? slots_resize(room->slots, room->slots_per_gpu, pool->slots_per_gpu, ROUND_DOWN) : 0;
}

const char *explain_no_place(const Candidate *chosen, GString *text)
{
    const Demand *demand = &chosen->request->demand;
    const Pool *pool = chosen->pool;
    const Sentence *about = &(Sentence){text, pool, first_resource(chosen->short_of)};
    const NodeState *named = demand->node ? node_index_find(&pool->node_index, demand->node) : NULL;
    if (named && !named->open)
        return explain_closed_node(about, named->object);

    int64_t free = 0;
    int64_t most = 0;
    int64_t busy = 0;
    const Room *rooms = named ? &named->room : (const Room *)(void *)pool->node_index.rooms->data;
    for (guint i = 0; i < (named ? 1 : pool->node_index.rooms->len); i++) {
        int64_t here = free_in(&rooms[i], pool, about->resource);
        free = MIN(UNLIMITED, free + here);
        most = MAX(most, here);
        busy += rooms[i].busy_devices;
    }
    int64_t need = chosen->need.of[about->resource];
    int64_t copy = chosen->copy.of[about->resource];
    say(about, "%s needs %s on one node", account_name(chosen->team), AMOUNT(about, copy));
    if (demand->count > 1)
        say(about, " for each of %s copies", digits(demand->count).text);
    if (g_tree_nnodes(pool->node_index.open) > 0 && free >= need && !placement_is_in_reach(chosen)) {
        say(about,
            ", but even empty, the nodes of %s that take new work could not hold that; see their drift",
            about->pool->name);
        return "NO_CAPACITY";
    }
    if (free < need && named)
        say(about, ", but node %s has only %s free", named->name, NUMBER(about, free));
    else if (free < need)
        say(about, ", but the nodes of %s that take new work have only %s free", about->pool->name,
            NUMBER(about, free));
    else if (most < copy)
        say(about, "; %s has %s free, but it is fragmented: no node has more than %s", about->pool->name,
            NUMBER(about, free), NUMBER(about, most));
    else
        say(about, "; %s has %s free, but it is fragmented over nodes and GPUs in pieces that are too small",
            about->pool->name, NUMBER(about, free));
    if (busy > 0)
        say(about, "; %s more %s busy with work that nobody booked", digits(busy).text,
            busy == 1 ? "device is" : "devices are");
    return free < need ? "NO_CAPACITY" : "FRAGMENTED";
}
