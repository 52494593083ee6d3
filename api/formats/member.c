#include "member.h"

const char *member_text(const json_t *document, const char *field)
{
    return json_string_value(json_object_get(document, field));
}

void member_set_text(json_t *document, const char *field, const char *text)
{
    if (text)
        json_object_set_new(document, field, json_string(text));
}

void member_set_flag(json_t *document, const char *field, OptionalFlag flag)
{
    if (flag != FLAG_ABSENT)
        json_object_set_new(document, field, json_boolean(flag == FLAG_TRUE));
}

json_t *member_object(json_t *document, const char *field)
{
    if (!json_object_get(document, field))
        json_object_set_new(document, field, json_object());
    return json_object_get(document, field);
}
