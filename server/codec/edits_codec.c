#include "edits_codec.h"

#include "bounds.h"
#include "decode.h"
#include "spelling.h"

/* What a list's answer has beside its items, so that one can be applied as it is. */
static bool is_list_member(const char *key)
{
    return spelled_alike(key, "items") || spelled_alike(key, "revision") || spelled_alike(key, "nextCursor");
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

GArray *edits_decode(const json_t *document, Problems *problems)
{
    g_autoptr(GArray) edits = edits_new();
    if (member_named(document, "kind") && !member_named(document, "items")) {
        decode_item(edits, document, "", problems);
        return g_steal_pointer(&edits);
    }
    const json_t *items = json_is_array(document) ? document : member_named(document, "items");
    const char *list_at = items == document ? "" : "/items";
    if (!json_is_array(items)) {
        problems_add(problems, "/items", "items must be a list of objects, each with its kind");
        return NULL;
    }
    if (json_array_size(items) > MAX_APPLY_ITEMS) {
        problems_add(problems, list_at, "there are %zu items, but at most %d can be applied at once",
                     json_array_size(items), MAX_APPLY_ITEMS);
        return NULL;
    }

    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)document, key, value) {
        g_autoptr(GString) pointer = g_string_new(NULL);
        pointer_append(pointer, key);
        if (!is_list_member(key))
            problems_add(problems, pointer->str, "%.100s is not a known field; the only one here is items",
                         key);
    }
    size_t index;
    json_array_foreach (items, index, value) {
        g_autofree char *at = g_strdup_printf("%s/%zu", list_at, index);
        if (!json_is_null(value))
            decode_item(edits, value, at, problems);
    }
    return g_steal_pointer(&edits);
}
