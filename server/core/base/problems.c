#include "problems.h"

#include "bounds.h"

static void problem_clear(void *data)
{
    Problem *problem = data;
    g_free(problem->pointer);
    g_free(problem->detail);
}

static void keep(GArray **list, const char *pointer, const char *detail)
{
    if (!*list) {
        *list = g_array_new(FALSE, FALSE, sizeof(Problem));
        g_array_set_clear_func(*list, problem_clear);
    }
    Problem problem = {g_utf8_make_valid(pointer, (gssize)strnlen(pointer, MAX_TEXT_LENGTH)),
                       g_utf8_make_valid(detail, -1)};
    g_array_append_val(*list, problem);
}

G_GNUC_PRINTF(4, 0)
static void add_error(Problems *problems, Fault fault, const char *pointer, const char *format,
                      va_list values)
{
    if (problems->error_count == 0)
        problems->fault = fault;
    if (problems->error_count++ >= MAX_PROBLEMS)
        return;
    g_autofree char *detail = g_strdup_vprintf(format, values);
    keep(&problems->errors, pointer, detail);
}

bool problems_add(Problems *problems, const char *pointer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    add_error(problems, FAULT_INVALID, pointer, format, values);
    va_end(values);
    return false;
}

bool problems_fail(Problems *problems, Fault fault, const char *pointer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    add_error(problems, fault, pointer, format, values);
    va_end(values);
    return false;
}

void problems_warn(Problems *problems, const char *pointer, const char *format, ...)
{
    guint count = problems->warnings ? problems->warnings->len : 0;
    if (count == MAX_PROBLEMS)
        keep(&problems->warnings, "", "there are more warnings than these");
    if (count >= MAX_PROBLEMS)
        return;

    va_list values;
    va_start(values, format);
    g_autofree char *detail = g_strdup_vprintf(format, values);
    va_end(values);
    for (guint i = 0; i < count; i++)
        if (g_str_equal(g_array_index(problems->warnings, Problem, i).detail, detail))
            return;
    keep(&problems->warnings, pointer, detail);
}

bool problems_any(const Problems *problems)
{
    return problems->error_count > 0;
}

bool problems_are_full(const Problems *problems)
{
    return problems->error_count > MAX_PROBLEMS;
}

bool problems_has_error_at(const Problems *problems, const char *pointer)
{
    size_t length = strlen(pointer);
    for (guint i = 0; problems->errors && i < problems->errors->len; i++) {
        const char *known = g_array_index(problems->errors, Problem, i).pointer;
        if (g_ascii_strncasecmp(known, pointer, length) == 0 && (!known[length] || known[length] == '/'))
            return true;
    }
    return false;
}

static void copy_list(GArray **into, const GArray *from)
{
    for (guint i = 0; from && i < from->len; i++)
        keep(into, g_array_index(from, Problem, i).pointer, g_array_index(from, Problem, i).detail);
}

void problems_copy(Problems *into, const Problems *from)
{
    if (into->error_count == 0)
        into->fault = from->fault;
    into->error_count += from->error_count;
    copy_list(&into->errors, from->errors);
    copy_list(&into->warnings, from->warnings);
}

void problems_clear(Problems *problems)
{
    g_clear_pointer(&problems->errors, g_array_unref);
    g_clear_pointer(&problems->warnings, g_array_unref);
    *problems = PROBLEMS_INIT;
}

void pointer_append(GString *pointer, const char *key)
{
    g_string_append_c(pointer, '/');
    for (; *key; key++) {
        if (*key == '~' || *key == '/')
            g_string_append(pointer, *key == '~' ? "~0" : "~1");
        else
            g_string_append_c(pointer, *key);
    }
}
