/* What an object names must exist, and what is named cannot be deleted. */
#include "validate.h"

#include "kinds.h"
#include "references.h"

#define MOST_REFERRERS_NAMED 20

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

static void validate_deletions(Validation *validation)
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
        validate_deletions(validation);
}
