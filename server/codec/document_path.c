#include "document_path.h"

#include "bounds.h"
#include "scalar.h"

static void describe(const DocumentPath *path, GString *pointer, GString *field)
{
    if (!path->outer) {
        g_string_append(pointer, path->key);
        return;
    }
    describe(path->outer, pointer, field);
    if (path->key) {
        g_autofree char *key = g_strndup(path->key, MAX_NAME_LENGTH * 2UL);
        pointer_append(pointer, key);
        g_string_append_printf(field, "%s%s", field->len ? "." : "", key);
    } else {
        g_string_append_printf(pointer, "/%zu", path->index);
        g_string_append_printf(field, "[%zu]", path->index);
    }
}

bool path_refuse(const DocumentPath *path, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    g_autoptr(GString) pointer = g_string_new(NULL);
    g_autoptr(GString) field = g_string_new(NULL);
    describe(path, pointer, field);
    return problems_add(path->problems, pointer->str, "%s %s", field->len ? field->str : "the document",
                        cause);
}

bool path_refuse_value(const DocumentPath *path, const json_t *value, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *given = scalar_describe(value);
    return path_refuse(path, "is %s, but %s", given, cause);
}
