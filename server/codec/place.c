#include "place.h"

#include "bounds.h"
#include "scalar.h"

static void describe(const Place *place, GString *pointer, GString *field)
{
    if (!place->outer) {
        g_string_append(pointer, place->key);
        return;
    }
    describe(place->outer, pointer, field);
    if (place->key) {
        g_autofree char *key = g_strndup(place->key, MAX_NAME_LENGTH * 2UL);
        pointer_append(pointer, key);
        g_string_append_printf(field, "%s%s", field->len ? "." : "", key);
    } else {
        g_string_append_printf(pointer, "/%zu", place->index);
        g_string_append_printf(field, "[%zu]", place->index);
    }
}

bool place_refuse(const Place *place, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    g_autoptr(GString) pointer = g_string_new(NULL);
    g_autoptr(GString) field = g_string_new(NULL);
    describe(place, pointer, field);
    return problems_add(place->problems, pointer->str, "%s %s", field->len ? field->str : "the document",
                        cause);
}

bool place_refuse_value(const Place *place, const json_t *value, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *given = scalar_describe(value);
    return place_refuse(place, "is %s, but %s", given, cause);
}
