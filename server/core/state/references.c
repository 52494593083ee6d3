#include "references.h"

#include "kinds.h"
#include "spelling.h"

typedef struct {
    const Fleet *fleet;
    const Object *object;
    const char *at;
    Problems *problems;
    bool any_missing;
} Lookup;

/* A request for one cluster has no use for what is in another, and that cluster's agent may not see it. */
static bool is_elsewhere(const Lookup *lookup, const Object *known)
{
    if (lookup->object->kind != KIND_ALLOCATION)
        return false;
    const char *cluster = ((const Allocation *)lookup->object)->demand.cluster;
    const NodePool *pool = known->kind == KIND_NODE_POOL ? (const NodePool *)known : NULL;
    if (known->kind == KIND_NODE)
        pool = fleet_get(lookup->fleet, KIND_NODE_POOL, ((const Node *)known)->node_pool);
    return cluster && pool && !g_str_equal(cluster, pool->cluster);
}

static void look_up(const Reference *reference, void *data)
{
    Lookup *lookup = data;
    Kind kind = reference->field->refers_to;
    if (fleet_get(lookup->fleet, kind, reference->name))
        return;
    lookup->any_missing = true;
    if (!reference->pointer)
        return;

    Nearest nearest = {.typed = reference->name, .steps = lookup->problems->spelling_steps};
    FOR_EACH_NODE (node, fleet_objects(lookup->fleet, kind))
        if (is_elsewhere(lookup, g_tree_node_value(node)) ? ++nearest.steps > MAX_SPELLING_STEPS
                                                          : !nearest_offer(&nearest, g_tree_node_key(node)))
            break;
    lookup->problems->spelling_steps = nearest.steps;
    problems_add(lookup->problems, reference->pointer, "there is no %s named \"%s\"%s%s%s", KINDS[kind].noun,
                 reference->name, nearest.word ? "; did you mean " : "", nearest.word ? nearest.word : "",
                 nearest.word ? "?" : "");
}

void references_check(const Fleet *fleet, const Object *object, const char *at, Problems *problems)
{
    Lookup lookup = {fleet, object, at, problems, false};
    record_visit_references(KINDS[object->kind].fields, object, NULL, look_up, &lookup);
    if (!lookup.any_missing || problems_are_full(problems))
        return;
    g_autoptr(GString) pointer = g_string_new(at);
    record_visit_references(KINDS[object->kind].fields, object, pointer, look_up, &lookup);
}
