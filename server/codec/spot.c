#include "spot.h"

#include "bounds.h"
#include "scalar.h"

static void describe(const Spot *spot, GString *pointer, GString *field)
{
    if (!spot->outer) {
        g_string_append(pointer, spot->key);
        return;
    }
    describe(spot->outer, pointer, field);
    if (spot->key) {
        g_autofree char *key = g_strndup(spot->key, MAX_NAME_LENGTH * 2UL);
        pointer_append(pointer, key);
        g_string_append_printf(field, "%s%s", field->len ? "." : "", key);
    } else {
        g_string_append_printf(pointer, "/%zu", spot->index);
        g_string_append_printf(field, "[%zu]", spot->index);
    }
}

bool spot_refuse(const Spot *spot, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    g_autoptr(GString) pointer = g_string_new(NULL);
    g_autoptr(GString) field = g_string_new(NULL);
    describe(spot, pointer, field);
    return problems_add(spot->problems, pointer->str, "%s %s", field->len ? field->str : "the document",
                        cause);
}

bool spot_refuse_value(const Spot *spot, const json_t *value, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *given = scalar_describe(value);
    return spot_refuse(spot, "is %s, but %s", given, cause);
}
