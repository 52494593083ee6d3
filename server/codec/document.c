#include "document.h"

#include "bounds.h"
#include "yaml_in.h"

#define UTF8_MARK "\xEF\xBB\xBF"

static bool nested_within(const json_t *value, int levels)
{
    if (!json_is_object(value) && !json_is_array(value))
        return true;
    if (levels == 0)
        return false;
    const char *key;
    size_t index;
    json_t *inner;
    json_object_foreach ((json_t *)value, key, inner)
        if (!nested_within(inner, levels - 1))
            return false;
    json_array_foreach (value, index, inner)
        if (!nested_within(inner, levels - 1))
            return false;
    return true;
}

static const char *hint(const char *text, size_t length, const json_error_t *error)
{
    if (g_strstr_len(text, (gssize)length, "${") && strstr(error->text, "'$'"))
        return "; a ${…} placeholder has not been filled in";
    if (g_ascii_isalpha(*text) || *text == '#' || *text == '-')
        return "; if this is YAML, send it with Content-Type: application/yaml";
    return "";
}

static size_t count_values(const char *text, size_t length)
{
    size_t values = 0;
    bool quoted = false;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '"')
            quoted = !quoted;
        else if (quoted)
            i += text[i] == '\\';
        else
            values +=
                text[i] == '{' || text[i] == '[' ? VALUES_PER_CONTAINER : text[i] == ',' || text[i] == ':';
    }
    return values;
}

bool json_exceeds_values(const char *text, size_t length, size_t most)
{
    return length * VALUES_PER_CONTAINER > most && count_values(text, length) > most;
}

static json_t *parse_json(const char *text, size_t length, size_t most_values, Problems *problems)
{
    if (json_exceeds_values(text, length, most_values)) {
        problems_fail(problems, FAULT_SYNTAX, "", "the document has more than %zu " VALUES_RULE, most_values);
        return NULL;
    }
    if (length >= strlen(UTF8_MARK) && memcmp(text, UTF8_MARK, strlen(UTF8_MARK)) == 0) {
        text += strlen(UTF8_MARK);
        length -= strlen(UTF8_MARK);
    }
    json_error_t error;
    json_auto_t *document = json_loadb(text, length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    if (!document && json_error_code(&error) == json_error_null_character) {
        problems_fail(problems, FAULT_SYNTAX, "", "line %d, column %d: text cannot hold a NUL character",
                      error.line, error.column);
        return NULL;
    }
    if (!document && json_error_code(&error) != json_error_stack_overflow) {
        problems_fail(problems, FAULT_SYNTAX, "", "line %d, column %d: not valid JSON: %s%s", error.line,
                      error.column, error.text, length ? hint(text, length, &error) : "");
        return NULL;
    }
    if (!document || (length > 2UL * MAX_NESTING && !nested_within(document, MAX_NESTING))) {
        problems_fail(problems, FAULT_SYNTAX, "", "the document is nested more than %d levels deep",
                      MAX_NESTING);
        return NULL;
    }
    return json_incref(document);
}

json_t *document_parse(const char *text, size_t length, Syntax syntax, Problems *problems)
{
    return document_parse_within(text, length, syntax, MAX_VALUES, problems);
}

json_t *document_parse_within(const char *text, size_t length, Syntax syntax, size_t most_values,
                              Problems *problems)
{
    if (length == 0) {
        problems_fail(problems, FAULT_SYNTAX, "", "the document is empty");
        return NULL;
    }
    if (syntax == SYNTAX_YAML)
        return yaml_read(text, length, most_values, problems);

    /* Windows PowerShell saves redirected output as UTF-16, with this mark. */
    gsize converted_length = 0;
    g_autofree char *converted =
        length >= 2 && memcmp(text, "\xFF\xFE", 2) == 0
            ? g_convert(text, (gssize)length, "UTF-8", "UTF-16", NULL, &converted_length, NULL)
            : NULL;
    return converted ? parse_json(converted, converted_length, most_values, problems)
                     : parse_json(text, length, most_values, problems);
}
