#include "sagemaker_template.h"

#include "bounds.h"
#include "scalar.h"

typedef struct {
    const json_t *template;
    json_t *defaults_used; /* parameter → its default */
} Resolver;

static json_t *resolve(Resolver *resolver, const json_t *value);

/* A function may be used any number of times, so what it gives must be small. */
static bool is_short_scalar(const json_t *value)
{
    return json_is_number(value) || json_is_boolean(value) ||
           (json_is_string(value) && json_string_length(value) <= MAX_NAME_LENGTH);
}

static json_t *resolve_reference(Resolver *resolver, const char *name)
{
    if (g_str_equal(name, "AWS::NoValue"))
        return json_null();
    const json_t *parameter = json_object_get(json_object_get(resolver->template, "Parameters"), name);
    const char *type = json_string_value(json_object_get(parameter, "Type"));
    json_t *fallback = json_object_get(parameter, "Default");
    /* Such a parameter's default is not its value, but where in Systems Manager to find it. */
    if (!is_short_scalar(fallback) || (type && g_str_has_prefix(type, "AWS::SSM::")))
        return json_sprintf("${%s}", name);
    json_object_set(resolver->defaults_used, name, fallback);
    return json_incref(fallback);
}

static json_t *resolve_substitution(Resolver *resolver, const json_t *argument)
{
    const char *text = json_string_value(json_is_array(argument) ? json_array_get(argument, 0) : argument);
    if (!text)
        return NULL;
    g_autoptr(GString) result = g_string_new(NULL);
    for (const char *start = strstr(text, "${"); start && strchr(start, '}'); start = strstr(text, "${")) {
        const char *end = strchr(start, '}');
        g_autofree char *name = g_strndup(start + 2, (size_t)(end - start - 2));
        const json_t *local = json_object_get(json_array_get(argument, 1), name);
        json_auto_t *value = local ? json_incref((json_t *)local) : resolve_reference(resolver, name);
        g_autofree char *word = is_short_scalar(value) ? scalar_text(value) : NULL;
        if (!word || result->len > MAX_TEXT_LENGTH)
            return NULL;
        g_string_append_len(result, text, start - text);
        g_string_append(result, word);
        text = end + 1;
    }
    return json_sprintf("%s%s", result->str, text);
}

static json_t *resolve_lookup(const Resolver *resolver, const json_t *keys)
{
    json_t *found = json_object_get(resolver->template, "Mappings");
    for (size_t i = 0; i < json_array_size(keys); i++) {
        g_autofree char *key = scalar_text(json_array_get(keys, i));
        found = key ? json_object_get(found, key) : NULL;
    }
    return is_short_scalar(found) ? json_incref(found) : NULL;
}

static json_t *resolve_function(Resolver *resolver, const char *function, const json_t *written)
{
    json_auto_t *argument = resolve(resolver, written);
    json_t *result = NULL;
    if (g_str_equal(function, "Ref") && json_is_string(argument))
        result = resolve_reference(resolver, json_string_value(argument));
    else if (g_str_equal(function, "Fn::Sub"))
        result = resolve_substitution(resolver, argument);
    else if (g_str_equal(function, "Fn::FindInMap"))
        result = resolve_lookup(resolver, argument);
    return result ? result : json_sprintf("${%s}", function);
}

static json_t *resolve(Resolver *resolver, const json_t *value)
{
    if (!json_is_array(value) && !json_is_object(value))
        return json_deep_copy(value);
    const char *first = json_object_iter_key(json_object_iter((json_t *)value));
    if (json_object_size(value) == 1 && (g_str_equal(first, "Ref") || g_str_has_prefix(first, "Fn::")))
        return resolve_function(resolver, first, json_object_get(value, first));

    json_t *copy = json_is_array(value) ? json_array() : json_object();
    const char *key;
    size_t index;
    json_t *inner;
    json_array_foreach (value, index, inner)
        json_array_append_new(copy, resolve(resolver, inner));
    json_object_foreach ((json_t *)value, key, inner)
        json_object_set_new(copy, key, resolve(resolver, inner));
    return copy;
}

json_t *template_resolve(Part template, const json_t *value)
{
    json_auto_t *defaults_used = json_object();
    json_t *resolved = resolve(&(Resolver){template.json, defaults_used}, value);
    const char *name;
    json_t *fallback;
    json_object_foreach (defaults_used, name, fallback) {
        g_autofree char *described = scalar_describe(fallback);
        part_warn(part_entry(part_entry(template, "Parameters"), name),
                  "parameter %.100s is taken at its default, %s", name, described);
    }
    return resolved;
}

bool template_is_unresolved(Part part)
{
    return json_is_string(part.json) && strstr(json_string_value(part.json), "${");
}
