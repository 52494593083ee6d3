/* What an object names must exist, and what is named cannot be deleted. */
#include "validate.h"

#include "bounds.h"
#include "kinds.h"
#include "spelling.h"

#define MOST_REFERRERS_NAMED 20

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

typedef struct {
    GString *names;
    size_t count;
    const Object *last;
    size_t of_its_kind;
} Referrers;

typedef struct {
    GHashTable *deleted[KIND_COUNT]; /* name → Referrers */
    const Object *object;
} Search;

static void referrers_free(void *data)
{
    g_string_free(((Referrers *)data)->names, TRUE);
    g_free(data);
}

static void note_referrer(const Reference *reference, void *data)
{
    Search *search = data;
    GHashTable *deleted = search->deleted[reference->field->refers_to];
    Referrers *referrers = deleted ? g_hash_table_lookup(deleted, reference->name) : NULL;
    const Object *object = search->object;
    if (!referrers || reference->field->flags & FIELD_WEAK || referrers->last == object)
        return;
    if (referrers->last && referrers->last->kind != object->kind)
        referrers->of_its_kind = 0;
    referrers->last = object;
    if (referrers->of_its_kind++ < MOST_REFERRERS_NAMED)
        g_string_append_printf(referrers->names, "%s%s %s", referrers->names->len ? ", " : "",
                               KINDS[object->kind].noun, object->name);
    else
        referrers->count++;
}

static void find_referrers(const Fleet *fleet, Search *search)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        bool may_refer = false;
        for (Kind target = 0; target < KIND_COUNT; target++)
            may_refer |= search->deleted[target] && record_may_refer_to(KINDS[kind].fields, target);
        if (!may_refer)
            continue;
        FOR_EACH_NODE (node, fleet_objects(fleet, kind)) {
            search->object = g_tree_node_value(node);
            record_visit_references(KINDS[kind].fields, search->object, NULL, note_referrer, search);
        }
    }
}

static void validation_deletions(Validation *validation)
{
    Search search = {0};
    FOR_EACH_POINTER (const Object, object, validation->deleted) {
        if (!search.deleted[object->kind])
            search.deleted[object->kind] =
                g_hash_table_new_full(g_str_hash, g_str_equal, NULL, referrers_free);
        Referrers none = {.names = g_string_new(NULL)};
        g_hash_table_insert(search.deleted[object->kind], object->name, g_memdup2(&none, sizeof none));
    }
    find_referrers(validation->fleet, &search);

    FOR_EACH_POINTER (const Object, object, validation->deleted) {
        Referrers *referrers = g_hash_table_lookup(search.deleted[object->kind], object->name);
        if (referrers->count > 0)
            g_string_append_printf(referrers->names, " and %zu more", referrers->count);
        if (referrers->last)
            problems_fail(validation->problems, FAULT_CONFLICT, "",
                          "%s %s cannot be deleted while it is used by %s", KINDS[object->kind].noun,
                          object->name, referrers->names->str);
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        g_clear_pointer(&search.deleted[kind], g_hash_table_unref);
}

void validate_references(Validation *validation)
{
    FOR_EACH_POINTER (const Object, object, validation->written)
        references_check(validation->fleet, object, validation_where(validation, object),
                         validation->problems);
    if (validation->deleted->len > 0)
        validation_deletions(validation);
}
