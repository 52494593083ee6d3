#include "validate.h"

static guint hash_name(const void *object)
{
    return g_str_hash(((const Object *)object)->name);
}

static gboolean same_kind_and_name(const void *left, const void *right)
{
    const Object *mine = left;
    const Object *theirs = right;
    return mine->kind == theirs->kind && g_str_equal(mine->name, theirs->name);
}

Validation validation_begin(const Fleet *fleet, Problems *problems)
{
    return (Validation){
        .fleet = fleet,
        .problems = problems,
        .written = g_ptr_array_new(),
        .deleted = g_ptr_array_new(),
        .deleted_by_name = g_hash_table_new(hash_name, same_kind_and_name),
        .places = g_hash_table_new(NULL, NULL),
        .changed = g_hash_table_new(NULL, NULL),
    };
}

void validation_clear(Validation *validation)
{
    g_ptr_array_unref(validation->written);
    g_ptr_array_unref(validation->deleted);
    g_hash_table_unref(validation->deleted_by_name);
    g_hash_table_unref(validation->places);
    g_hash_table_unref(validation->changed);
}

void validation_note_unchanged(Validation *validation, const Object *object, const char *at)
{
    g_ptr_array_add(validation->written, (void *)object);
    g_hash_table_insert(validation->places, (void *)object, (void *)at);
}

void validation_note_written(Validation *validation, const Object *object, const char *at)
{
    validation_note_unchanged(validation, object, at);
    g_hash_table_add(validation->changed, (void *)object);
    validation->changed_kinds |= 1U << object->kind;
}

void validation_note_deleted(Validation *validation, const Object *object)
{
    g_ptr_array_add(validation->deleted, (void *)object);
    g_hash_table_add(validation->deleted_by_name, (void *)object);
}

bool validation_was_deleted(const Validation *validation, const Object *object)
{
    return object->name && g_hash_table_contains(validation->deleted_by_name, object);
}

const char *validation_where(const Validation *validation, const void *object)
{
    return g_hash_table_lookup(validation->places, object);
}

bool validation_changed(const Validation *validation, const void *object)
{
    return g_hash_table_contains(validation->changed, object);
}

bool validation_changed_any(const Validation *validation, Kind kind)
{
    return validation->changed_kinds & 1U << kind;
}

Suspect validation_blame(const Validation *validation, const Suspect *suspects)
{
    for (const Suspect *suspect = suspects; suspect->field; suspect++)
        if (validation_changed(validation, suspect->object))
            return *suspect;
    return *suspects;
}

static char *pointer_to(const Validation *validation, const void *object, const char *field)
{
    const char *at = validation_where(validation, object);
    return at ? g_strconcat(at, field, NULL) : g_strdup("");
}

void validation_refuse(Validation *validation, const void *object, const char *field, const char *format, ...)
{
    if (problems_are_full(validation->problems))
        return;
    g_autofree char *pointer = pointer_to(validation, object, field);
    if (*pointer && problems_has_error_at(validation->problems, pointer))
        return;
    va_list values;
    va_start(values, format);
    g_autofree char *detail = g_strdup_vprintf(format, values);
    va_end(values);
    problems_add(validation->problems, pointer, "%s", detail);
}

void validation_warn(Validation *validation, const void *object, const char *field, const char *format, ...)
{
    g_autofree char *pointer = pointer_to(validation, object, field);
    va_list values;
    va_start(values, format);
    g_autofree char *detail = g_strdup_vprintf(format, values);
    va_end(values);
    problems_warn(validation->problems, pointer, "%s", detail);
}
