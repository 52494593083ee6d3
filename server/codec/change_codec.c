#include "change_codec.h"

#include "encode.h"

static void begin_line(GString *out, const Change *change)
{
    out_object(out, NULL);
    out_integer(out, "revision", change->revision);
    out_integer(out, "time", change->time);
    out_text(out, "actor", change->actor);
}

void change_encode_renewal(GString *out, const Change *change)
{
    begin_line(out, change);
    renewal_encode(out, change);
    out_end_object(out);
}

void change_encode_stored(GString *out, const Change *change, const char *after)
{
    begin_line(out, change);
    if (change->before)
        object_encode(out, "before", change->before, FORM_STORED);
    if (after) {
        out_value(out, "after");
        g_string_append(out, after);
    }
    out_end_object(out);
}

static json_t *parse(const char *text, size_t length, Problems *problems)
{
    json_error_t error;
    json_t *document = json_loadb(text, length, 0, &error);
    if (!document)
        problems_add(problems, "", "%s", error.text);
    return document;
}

bool change_decode_stored(const char *line, size_t length, Change *change, Renewal *renewal,
                          Problems *problems)
{
    json_auto_t *document = parse(line, length, problems);
    const json_t *before = json_object_get(document, "before");
    const json_t *after = json_object_get(document, "after");
    *change = (Change){
        .revision = json_integer_value(json_object_get(document, "revision")),
        .time = json_integer_value(json_object_get(document, "time")),
        .actor = g_strdup(json_string_value(json_object_get(document, "actor"))),
        .before = before ? object_decode_any(before, FORM_STORED, "", problems) : NULL,
        .after = after ? object_decode_any(after, FORM_STORED, "", problems) : NULL,
    };
    *renewal = (Renewal){0};
    if (!before && !after && !renewal_decode(json_object_get(document, "renewal"), renewal))
        problems_add(problems, "", "a change is of an unknown sort");
    return !problems_any(problems);
}

Object *object_decode_stored(const char *text, size_t length, Problems *problems)
{
    json_auto_t *document = parse(text, length, problems);
    g_autoptr(Object) object = document ? object_decode_any(document, FORM_STORED, "", problems) : NULL;
    return problems_any(problems) ? NULL : g_steal_pointer(&object);
}
