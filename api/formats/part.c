#include "part.h"

#include "bounds.h"
#include "decode.h"
#include "scalar.h"
#include "spelling.h"

Part part_root(const json_t *document, Problems *problems)
{
    return (Part){
        .json = json_is_null(document) ? NULL : document, .name = "the document", .problems = problems};
}

/* A pointer that would grow too long stays that of the part around it. */
static Part step_into(Part part, const char *step, const json_t *json)
{
    g_autoptr(GString) pointer = g_string_new(part.pointer);
    pointer_append(pointer, step);
    if (pointer->len < sizeof part.pointer)
        g_strlcpy(part.pointer, pointer->str, sizeof part.pointer);
    part.json = json_is_null(json) ? NULL : json;
    return part;
}

Part part_entry(Part map, const char *key)
{
    map.name = key;
    return step_into(map, key, json_object_get(map.json, key));
}

static Part as_object(Part part)
{
    /* Terraform writes each nested block as a list of at most one. */
    if (json_is_array(part.json) && json_array_size(part.json) <= 1)
        part = part_item(part, 0);
    if (part.json && !json_is_object(part.json)) {
        part_refuse_value(part, "it must be an object");
        part.json = NULL;
    }
    return part;
}

Part part_get(Part object, const char *key)
{
    object = as_object(object);
    const char *found = NULL;
    const char *written;
    json_t *value;
    json_object_foreach ((json_t *)object.json, written, value) {
        if (json_is_null(value) || !spelled_alike(written, key))
            continue;
        if (found)
            part_refuse(part_entry(object, written), "%s is given twice, in two spellings", key);
        else
            found = written;
    }
    return part_entry(object, found ? found : key);
}

Part part_get_any(Part object, const char *const *keys)
{
    for (const char *const *key = keys; *key; key++) {
        Part part = part_get(object, *key);
        if (part.json)
            return part;
    }
    return part_get(object, *keys);
}

Part part_unwrap(Part object, const char *key)
{
    return json_is_object(member_named(object.json, key)) ? part_get(object, key) : object;
}

bool part_has(Part object, const char *const *keys)
{
    for (; *keys; keys++)
        if (member_named(object.json, *keys))
            return true;
    return false;
}

size_t part_count(Part list)
{
    if (!json_is_array(list.json))
        return list.json != NULL;
    size_t count = json_array_size(list.json);
    if (count <= MAX_LIST_LENGTH)
        return count;
    part_refuse(list, "%s has %zu entries, but at most %d are allowed", list.name, count, MAX_LIST_LENGTH);
    return 0;
}

Part part_item(Part list, size_t index)
{
    if (!json_is_array(list.json))
        return list;
    g_autofree char *step = g_strdup_printf("%zu", index);
    return step_into(list, step, json_array_get(list.json, index));
}

static bool is_filled_in(Part part)
{
    const char *text = json_string_value(part.json);
    if (text && strstr(text, "${"))
        return part_refuse_value(part, "that is a template's placeholder: fill it in first");
    return part.json != NULL;
}

const char *part_text(Part part)
{
    if (!is_filled_in(part))
        return NULL;
    const char *text = json_string_value(part.json);
    if (text && strlen(text) <= MAX_TEXT_LENGTH)
        return *text ? text : NULL;
    part_refuse_value(part, text ? "text is at most " G_STRINGIFY(MAX_TEXT_LENGTH) " bytes long"
                                 : "it must be text");
    return NULL;
}

const char *part_path_end(Part part)
{
    const char *text = part_text(part);
    const char *slash = text ? strrchr(text, '/') : NULL;
    return slash && slash[1] ? slash + 1 : text;
}

int64_t part_integer(Part part, int64_t least, int64_t most)
{
    int64_t number = 0;
    if (!is_filled_in(part))
        return ABSENT;
    if (scalar_integer(part.json, &number) && number >= least && number <= most)
        return number;
    part_refuse_value(part, "it must be a whole number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT, least,
                      most);
    return ABSENT;
}

int64_t part_integer_capped(Part part, int64_t cap)
{
    return part_exceeds(part, 0, cap) ? cap : part_integer(part, 0, cap);
}

int64_t part_decimal(Part part, int decimals, int64_t most)
{
    int64_t number = 0;
    if (!is_filled_in(part))
        return ABSENT;
    QuantityResult result = scalar_quantity(part.json, decimals, &number);
    if ((result == QUANTITY_EXACT || result == QUANTITY_ROUNDED) && number >= 0 && number <= most)
        return number;
    g_autoptr(GString) bound = g_string_new(NULL);
    quantity_append(bound, most, decimals);
    part_refuse_value(part, "it must be a number from 0 to %s", bound->str);
    return ABSENT;
}

bool part_exceeds(Part part, int decimals, int64_t most)
{
    int64_t number = 0;
    const char *text = json_string_value(part.json);
    if (scalar_quantity(part.json, decimals, &number) != QUANTITY_TOO_LARGE)
        return number > most;
    return text ? !strchr(text, '-') : json_number_value(part.json) > 0;
}

OptionalFlag part_flag(Part part)
{
    bool flag = false;
    if (!is_filled_in(part))
        return FLAG_ABSENT;
    if (scalar_flag(part.json, &flag))
        return flag ? FLAG_TRUE : FLAG_FALSE;
    part_refuse_value(part, "it must be true or false");
    return FLAG_ABSENT;
}

int part_choice(Part part, const char *const *choices)
{
    const char *text = json_string_value(part.json);
    if (!is_filled_in(part) || (text && !*text))
        return -1;
    for (int i = 0; text && choices[i]; i++)
        if (spelled_alike(text, choices[i]))
            return i;
    g_autofree char *all = g_strjoinv(", ", (char **)choices);
    part_refuse_value(part, "it must be one of %s", all);
    return -1;
}

int part_enum(Part part, const char *const *choices)
{
    int64_t number = 0;
    if (scalar_integer(part.json, &number) && number >= 0 && number < g_strv_length((char **)choices))
        return (int)number;
    return part_choice(part, choices);
}

bool part_refuse(Part part, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *detail = g_strdup_vprintf(format, values);
    va_end(values);
    /* A part that was refused reads as absent, which must not be reported as a second fault. */
    if (!*part.pointer || !problems_has_error_at(part.problems, part.pointer))
        problems_add(part.problems, part.pointer, "%s", detail);
    return false;
}

bool part_refuse_value(Part part, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *reason = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *value = scalar_describe(part.json);
    return part_refuse(part, "%s is %s, but %s", part.name, value, reason);
}

void part_warn(Part part, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *detail = g_strdup_vprintf(format, values);
    va_end(values);
    problems_warn(part.problems, part.pointer, "%s", detail);
}

static void warn_if_unknown(Part part, const char *const *keys)
{
    Nearest nearest = {.typed = part.name};
    for (; *keys; keys++) {
        if (spelled_alike(part.name, *keys))
            return;
        nearest_offer(&nearest, *keys);
    }
    if (nearest.word)
        part_warn(part, "%s is not a known field and is passed over; did you mean %s?", part.name,
                  nearest.word);
    else
        part_warn(part, "%.100s is not a known field and is passed over", part.name);
}

void part_expect_only(Part object, const char *const *keys)
{
    object = as_object(object);
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object.json, key, value)
        if (!json_is_null(value))
            warn_if_unknown(part_entry(object, key), keys);
}
