#include "edits_codec.h"

#include "bounds.h"
#include "decode.h"
#include "scalar.h"
#include "spelling.h"

/* What a list's answer has beside its items, so that one can be applied as it is. */
static bool is_list_member(const char *key)
{
    return spelled_alike(key, "items") || spelled_alike(key, "delete") || spelled_alike(key, "revision") ||
           spelled_alike(key, "nextCursor");
}

static void decode_item(GArray *edits, const json_t *item, const char *at, Problems *problems)
{
    g_autoptr(Object) object = object_decode_any(item, FORM_PUBLIC, at, problems);
    g_autofree char *kind_at = g_strconcat(at, "/kind", NULL);
    if (object && object->kind == KIND_ALLOCATION)
        problems_add(problems, kind_at,
                     "an Allocation is not configuration; ask for one with POST /v1/allocations");
    else if (object)
        edits_add(edits, object, false, at);
}

/* Only the kind and name of an object to delete are read, so that the file that made it will do. */
static void decode_deletion(GArray *edits, const json_t *item, const char *at, Problems *problems)
{
    json_auto_t *kind = json_pack("{sO?}", "kind", member_named(item, "kind"));
    g_auto(Problems) ignored = PROBLEMS_INIT;
    g_autoptr(Object) object = object_decode_any(kind, FORM_PUBLIC, at, &ignored);
    if (object)
        object->name = scalar_text(member_named(item, "name"));
    if (!object || !object->name || object->kind == KIND_ALLOCATION)
        problems_add(problems, at,
                     "an object to delete needs its name and its kind, which is not Allocation");
    else
        edits_add(edits, object, true, at);
}

static bool decode_list(GArray *edits, const json_t *list, const char *list_at, bool deletes,
                        Problems *problems)
{
    if (!json_is_array(list))
        return problems_add(problems, list_at, "%s must be a list of objects, each with its kind",
                            list_at + 1);
    if (json_array_size(list) > MAX_APPLY_ITEMS)
        return problems_add(problems, list_at, "there are %zu items, but at most %d can be applied at once",
                            json_array_size(list), MAX_APPLY_ITEMS);
    size_t index;
    json_t *item;
    json_array_foreach (list, index, item) {
        if (problems_are_full(problems))
            return false;
        g_autofree char *at = g_strdup_printf("%s/%zu", list_at, index);
        if (!json_is_null(item))
            (deletes ? decode_deletion : decode_item)(edits, item, at, problems);
    }
    return true;
}

GArray *edits_decode(const json_t *document, Problems *problems)
{
    g_autoptr(GArray) edits = edits_new();
    const json_t *items = json_is_array(document) ? document : member_named(document, "items");
    const json_t *deletions = member_named(document, "delete");
    if (member_named(document, "kind") && !items) {
        decode_item(edits, document, "", problems);
        return g_steal_pointer(&edits);
    }
    /* Deletions go first, so that no object that the request wrote is deleted under it. */
    if ((deletions && !decode_list(edits, deletions, "/delete", true, problems)) ||
        ((items || !deletions) &&
         !decode_list(edits, items, items && items == document ? "" : "/items", false, problems)))
        return NULL;

    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)document, key, value) {
        if (problems_are_full(problems))
            break;
        g_autoptr(GString) pointer = g_string_new(NULL);
        pointer_append(pointer, key);
        if (!is_list_member(key))
            problems_add(problems, pointer->str,
                         "%.100s is not a known field; the fields here are items and delete", key);
    }
    return g_steal_pointer(&edits);
}
