#include "encode.h"

#include "quantity.h"

/* `hidden` is the flags of the fields that are left out. */
static void encode_members(GString *out, const Field *fields, const void *record, unsigned hidden);

static void encode_number(GString *out, const char *key, const Field *field, int64_t number)
{
    if (field->flags & FIELD_UNLIMITED && number == UNLIMITED) {
        out_text(out, key, "unlimited");
        return;
    }
    const char *suffix =
        field->flags & FIELD_BYTES && number % (1 << 20) == 0 ? quantity_reduce_bytes(&number) : "";
    out_value(out, key);
    if (*suffix)
        g_string_append_printf(out, "\"%" G_GINT64_FORMAT "%s\"", number, suffix);
    else
        quantity_append(out, number, field->decimals);
}

static void encode_field(GString *out, const char *key, const Field *field, const void *record,
                         unsigned hidden)
{
    const AnyList *list = &FIELD_AT(AnyList, field, record);
    switch (field->type) {
    case FIELD_TEXT:
        out_text(out, key, FIELD_AT(char *, field, record));
        break;
    case FIELD_NUMBER:
        encode_number(out, key, field, FIELD_AT(int64_t, field, record));
        break;
    case FIELD_TIME:
        out_time(out, key, FIELD_AT(Time, field, record));
        break;
    case FIELD_FLAG:
        out_flag(out, key, FIELD_AT(bool, field, record));
        break;
    case FIELD_OPTIONAL_FLAG:
        out_flag(out, key, FIELD_AT(OptionalFlag, field, record) == FLAG_TRUE);
        break;
    case FIELD_CHOICE:
        out_text(out, key, field->choices[FIELD_AT(int, field, record)]);
        break;
    case FIELD_CHOICES:
        out_array(out, key);
        for (int i = 0; field->choices[i]; i++)
            if (FIELD_AT(int64_t, field, record) & INT64_C(1) << i)
                out_text(out, NULL, field->choices[i]);
        out_end_array(out);
        break;
    case FIELD_RECORD:
        out_object(out, key);
        encode_members(out, field->fields, &FIELD_AT(char, field, record), hidden);
        out_end_object(out);
        break;
    case FIELD_INLINE:
        encode_members(out, field->fields, &FIELD_AT(char, field, record), hidden);
        break;
    case FIELD_LIST:
        out_array(out, key);
        for (size_t i = 0; i < list->count; i++)
            encode_field(out, NULL, field->value, field_entry(field, list, i), hidden);
        out_end_array(out);
        break;
    case FIELD_MAP:
        out_object(out, key);
        for (size_t i = 0; i < list->count; i++) {
            out_key(out, *(char **)field_entry(field, list, i));
            encode_field(out, NULL, field->value, field_entry(field, list, i), hidden);
        }
        out_end_object(out);
        break;
    }
}

static void encode_members(GString *out, const Field *fields, const void *record, unsigned hidden)
{
    for (const Field *field = fields; field->name; field++)
        if (!(field->flags & hidden) && !field_is_absent(field, record))
            encode_field(out, field->name, field, record, hidden);
}

void record_encode_members(GString *out, const Field *fields, const void *record, Form form)
{
    encode_members(out, fields, record, form == FORM_PUBLIC ? FIELD_PRIVATE : 0);
}

void object_encode_members(GString *out, const Object *object, Form form)
{
    out_text(out, "kind", KINDS[object->kind].name);
    record_encode_members(out, KINDS[object->kind].fields, object, form);
}

void object_encode(GString *out, const char *key, const Object *object, Form form)
{
    out_object(out, key);
    object_encode_members(out, object, form);
    out_end_object(out);
}

json_t *object_document(const Object *object)
{
    g_autoptr(GString) out = g_string_new("{");
    out_text(out, "kind", KINDS[object->kind].name);
    encode_members(out, KINDS[object->kind].fields, object, FIELD_PRIVATE | FIELD_RECORDED);
    out_end_object(out);
    return json_loadb(out->str, out->len, 0, NULL);
}

void units_encode(GString *out, const char *key, const Units *units, Resources resources,
                  int64_t slots_per_gpu)
{
    out_object(out, key);
    if (resources & RESOURCE_BIT(GPU)) {
        out_value(out, "gpu");
        slots_append_as_gpus(out, units->of[GPU], slots_per_gpu);
        out_integer(out, "slots", units->of[GPU]);
    }
    if (resources & RESOURCE_BIT(CPU))
        out_decimal(out, "cpu", units->of[CPU], CPU_DECIMALS);
    if (resources & RESOURCE_BIT(MEMORY))
        out_integer(out, "memory", units->of[MEMORY]);
    out_end_object(out);
}

void problems_encode(GString *out, const char *key, const GArray *problems)
{
    out_array(out, key);
    for (guint i = 0; problems && i < problems->len; i++) {
        out_object(out, NULL);
        out_text(out, "pointer", g_array_index(problems, Problem, i).pointer);
        out_text(out, "detail", g_array_index(problems, Problem, i).detail);
        out_end_object(out);
    }
    out_end_array(out);
}
