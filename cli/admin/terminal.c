#include "terminal.h"

#include "command.h"
#include "spelling.h"
#include "yaml_out.h"

#include <unistd.h>

static char *without_controls(char *text, bool keep_lines)
{
    g_autofree char *owned = text;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(
            out, g_unichar_iscntrl(character) && !(keep_lines && character == '\n') ? ' ' : character);
    }
    return g_string_free(out, FALSE);
}

void show(Colour colour, const char *format, ...)
{
    static const char *const CODES[] = {
        [BOLD] = "1", [DIM] = "2", [RED] = "31", [GREEN] = "32", [YELLOW] = "33", [CYAN] = "36"};
    va_list values;
    va_start(values, format);
    g_autofree char *text = without_controls(g_strdup_vprintf(format, values), true);
    va_end(values);
    const char *refusal = g_getenv("NO_COLOR");
    if (colour != PLAIN && *text && isatty(STDOUT_FILENO) && !(refusal && *refusal) &&
        g_strcmp0(g_getenv("TERM"), "dumb") != 0)
        g_print("\033[%sm%s\033[0m", CODES[colour], text);
    else
        g_print("%s", text);
}

void print_error(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *text = without_controls(g_strdup_vprintf(format, values), false);
    va_end(values);
    g_printerr("%s\n", text);
}

static void append_brief(GString *out, const json_t *value, bool nested)
{
    size_t start = out->len;
    const char *key;
    size_t index;
    json_t *inner;
    json_array_foreach (value, index, inner)
        append_brief(g_string_append(out, index ? "," : ""), inner, true);
    json_object_foreach ((json_t *)value, key, inner) {
        g_string_append_printf(out, "%s%s=", out->len > start ? " " : nested ? "{" : "", key);
        append_brief(out, inner, true);
    }
    if (json_is_object(value) && nested)
        g_string_append(out, out->len > start ? "}" : "{}");
    else if (json_is_string(value))
        g_string_append(out, json_string_value(value));
    else if (json_is_integer(value))
        g_string_append_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        g_string_append_printf(out, "%.10g", json_real_value(value));
    else if (json_is_boolean(value))
        g_string_append(out, json_is_true(value) ? "true" : "false");
}

char *value_brief(const json_t *value)
{
    GString *out = g_string_new(NULL);
    append_brief(out, value, false);
    return without_controls(g_string_free(g_string_append(out, out->len ? "" : "-"), FALSE), false);
}

bool output_read(const char *option, Output *output)
{
    static const char *const NAMES[] = {"table", "json", "yaml", "name"};
    for (*output = OUTPUT_TABLE; *output <= OUTPUT_NAME; ++*output)
        if (!option || spelled_alike(option, NAMES[*output]))
            return true;
    return !command_fail(EXIT_USAGE, "-o is \"%s\", but it must be json, yaml, name or table", option);
}

void output_print(Output output, const json_t *value)
{
    g_autofree char *text = output == OUTPUT_YAML
                                ? yaml_write(value)
                                : json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    g_print(output == OUTPUT_YAML ? "%s" : "%s\n", text);
}
