#include "patch.h"

#include "bounds.h"
#include "encode.h"

/* Returns a new value. `shape` describes it, so that a key in another spelling patches the same field. */
static json_t *merge(const Field *shape, const json_t *target, const json_t *patch)
{
    /* What is no record or map, or could only make one too long, is left as it is for the decoder to judge.
     */
    if (!json_is_object(patch) || !shape || !(shape->fields || shape->key) ||
        json_object_size(patch) > 2UL * MAX_LIST_LENGTH)
        return json_incref((json_t *)patch);
    json_t *merged = json_is_object(target) ? json_copy((json_t *)target) : json_object();
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)patch, key, value) {
        size_t base = 0;
        const Field *field = shape->fields ? field_named(shape->fields, key, &base) : NULL;
        const char *name = field ? field->name : key;
        if (json_is_null(value))
            json_object_del(merged, name);
        else
            json_object_set_new(
                merged, name, merge(shape->key ? shape->value : field, json_object_get(merged, name), value));
    }
    return merged;
}

json_t *object_patch(const Object *object, const json_t *patch)
{
    json_auto_t *document = object_document(object);
    return merge(&(Field){.fields = KINDS[object->kind].fields}, document, patch);
}
