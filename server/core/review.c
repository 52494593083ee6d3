#include "review.h"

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

Review review_begin(const Fleet *fleet, Problems *problems)
{
    return (Review){
        .fleet = fleet,
        .problems = problems,
        .written = g_ptr_array_new(),
        .deleted = g_ptr_array_new(),
        .deleted_by_name = g_hash_table_new(hash_name, same_kind_and_name),
        .places = g_hash_table_new(NULL, NULL),
        .changed = g_hash_table_new(NULL, NULL),
    };
}

void review_clear(Review *review)
{
    g_ptr_array_unref(review->written);
    g_ptr_array_unref(review->deleted);
    g_hash_table_unref(review->deleted_by_name);
    g_hash_table_unref(review->places);
    g_hash_table_unref(review->changed);
}

void review_note_unchanged(Review *review, const Object *object, const char *at)
{
    g_ptr_array_add(review->written, (void *)object);
    g_hash_table_insert(review->places, (void *)object, (void *)at);
}

void review_note_written(Review *review, const Object *object, const char *at)
{
    review_note_unchanged(review, object, at);
    g_hash_table_add(review->changed, (void *)object);
    review->changed_kinds |= 1U << object->kind;
}

void review_note_deleted(Review *review, const Object *object)
{
    g_ptr_array_add(review->deleted, (void *)object);
    g_hash_table_add(review->deleted_by_name, (void *)object);
}

bool review_was_deleted(const Review *review, const Object *object)
{
    return object->name && g_hash_table_contains(review->deleted_by_name, object);
}

const char *review_where(const Review *review, const void *object)
{
    return g_hash_table_lookup(review->places, object);
}

bool review_changed(const Review *review, const void *object)
{
    return g_hash_table_contains(review->changed, object);
}

bool review_changed_any(const Review *review, Kind kind)
{
    return review->changed_kinds & 1U << kind;
}

Suspect review_blame(const Review *review, const Suspect *suspects)
{
    for (const Suspect *suspect = suspects; suspect->field; suspect++)
        if (review_changed(review, suspect->object))
            return *suspect;
    return *suspects;
}

static char *pointer_to(const Review *review, const void *object, const char *field)
{
    const char *at = review_where(review, object);
    return at ? g_strconcat(at, field, NULL) : g_strdup("");
}

void review_refuse(Review *review, const void *object, const char *field, const char *format, ...)
{
    if (problems_are_full(review->problems))
        return;
    g_autofree char *pointer = pointer_to(review, object, field);
    if (*pointer && problems_has_error_at(review->problems, pointer))
        return;
    va_list values;
    va_start(values, format);
    g_autofree char *detail = g_strdup_vprintf(format, values);
    va_end(values);
    problems_add(review->problems, pointer, "%s", detail);
}

void review_warn(Review *review, const void *object, const char *field, const char *format, ...)
{
    g_autofree char *pointer = pointer_to(review, object, field);
    va_list values;
    va_start(values, format);
    g_autofree char *detail = g_strdup_vprintf(format, values);
    va_end(values);
    problems_warn(review->problems, pointer, "%s", detail);
}
