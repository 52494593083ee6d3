#include "decode_scalar.h"

#include "bounds.h"
#include "scalar.h"
#include "spelling.h"
#include "version.h"

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
/* An offset or rounding can reach it, but a year of five digits could not be read back from the database. */
#define YEAR_10000 (INT64_C(253402300800) * SECOND)

static bool is_made_of(const char *text, const char *characters, size_t longest)
{
    size_t length = strspn(text, characters);
    return !text[length] && length > 0 && length <= longest;
}

/* What the text should be, or NULL if it is that. */
static const char *text_fault(TextForm form, const char *text)
{
    if (strlen(text) > MAX_TEXT_LENGTH)
        return "text is at most " G_STRINGIFY(MAX_TEXT_LENGTH) " bytes long";
    switch (form) {
    case TEXT_FREE:
        return NULL;
    case TEXT_NAME:
        return name_is_legal(text) ? NULL : "a name is at most " G_STRINGIFY(MAX_NAME_LENGTH) " " NAME_RULE;
    case TEXT_REFERENCE:
        return *text && strlen(text) <= MAX_NAME_LENGTH ? NULL : "it must be a name";
    case TEXT_LABEL:
        return is_made_of(text, LETTERS_AND_DIGITS "-_./", MAX_NAME_LENGTH * 2UL)
                   ? NULL
                   : "a key is made of letters, digits, '-', '_', '.' and '/'";
    case TEXT_VERSION:
        return version_is_known(text) ? NULL : "it must be a version such as 550.90.07";
    case TEXT_DRIVER:
        return version_is_known(text) || g_str_equal(text, VERSION_LATEST)
                   ? NULL
                   : "it must be DEFAULT, LATEST or a version such as 550.90.07";
    case TEXT_PARTITION:
        return g_ascii_isdigit(*text) && is_made_of(text, LETTERS_AND_DIGITS ".+-", MAX_NAME_LENGTH)
                   ? NULL
                   : "it must be a MIG profile such as 1g.10gb";
    }
    g_assert_not_reached();
}

bool decode_text(const Field *field, const char *text, void *record, const DocumentPath *path)
{
    if (field->form == TEXT_DRIVER && spelled_alike(text, VERSION_DEFAULT))
        return true;
    if (field->form == TEXT_DRIVER && spelled_alike(text, VERSION_LATEST))
        text = VERSION_LATEST;

    const char *fault = path->form == FORM_PUBLIC ? text_fault(field->form, text) : NULL;
    if (fault) {
        json_auto_t *given = json_string(text);
        return path_refuse_value(path, given, "%s", fault);
    }
    g_free(FIELD_AT(char *, field, record));
    FIELD_AT(char *, field, record) =
        field->form == TEXT_PARTITION ? g_ascii_strdown(text, -1) : g_strdup(text);
    return true;
}

static bool decode_string(const Field *field, void *record, const json_t *value, const DocumentPath *path)
{
    /* Vendors' tools print a field that is not set as "". */
    if (json_is_string(value) && json_string_length(value) == 0 && *field->name)
        return true;
    if (json_is_string(value))
        return decode_text(field, json_string_value(value), record, path);
    g_autofree char *text = scalar_text(value);
    if (text)
        return decode_text(field, text, record, path);
    return path_refuse_value(path, value,
                             json_is_real(value) ? "it must be text: put it in quotes" : "it must be text");
}

static bool refuse_range(const Field *field, const json_t *value, const DocumentPath *path)
{
    g_autoptr(GString) range = g_string_new(NULL);
    quantity_append(range, field->min, field->decimals);
    g_string_append(range, " to ");
    quantity_append(range, field->max, field->decimals);
    return path_refuse_value(path, value, "it must be from %s%s", range->str,
                             field->flags & FIELD_UNLIMITED ? ", or \"unlimited\"" : "");
}

static bool decode_number(const Field *field, void *record, const json_t *value, const DocumentPath *path)
{
    if (field->flags & FIELD_UNLIMITED && json_is_string(value) &&
        spelled_alike(json_string_value(value), "unlimited")) {
        FIELD_AT(int64_t, field, record) = UNLIMITED;
        return true;
    }
    int64_t number = 0;
    QuantityResult result = scalar_quantity(value, field->decimals, &number);
    if (field->flags & FIELD_QUANTITY && result == QUANTITY_MALFORMED)
        return path_refuse_value(path, value, "it must be a number or a quantity such as %s",
                                 field->flags & FIELD_BYTES ? "\"64Gi\"" : "\"500m\"");
    if (field->flags & FIELD_BYTES && result == QUANTITY_ROUNDED && json_is_string(value) &&
        g_str_has_suffix(json_string_value(value), "m"))
        return path_refuse_value(path, value, "\"m\" means thousandths of a byte; write \"Mi\" or \"M\"");
    if (!(field->flags & FIELD_QUANTITY) && (result == QUANTITY_MALFORMED || result == QUANTITY_ROUNDED))
        return path_refuse_value(path, value, "it must be a whole number%s",
                                 field->flags & FIELD_UNLIMITED ? " or \"unlimited\"" : "");
    if (result == QUANTITY_TOO_LARGE || number < field->min || number > field->max)
        return refuse_range(field, value, path);
    FIELD_AT(int64_t, field, record) = number;
    return true;
}

static bool decode_time(const Field *field, void *record, const json_t *value, const DocumentPath *path)
{
    /* An object's times are mostly the same, and GLib is slow to read one. */
    static _Thread_local struct {
        char text[sizeof "2026-01-31T12:00:00.000Z"];
        Time time;
    } last;
    if (last.time && g_strcmp0(json_string_value(value), last.text) == 0) {
        FIELD_AT(Time, field, record) = last.time;
        return true;
    }
    Time read = scalar_time(value);
    if (!read)
        return path_refuse_value(path, value, "it must be a time such as 2026-01-31T12:00:00Z");
    if (read >= YEAR_10000)
        return path_refuse_value(path, value, "it must be before the year 10000 in UTC");
    FIELD_AT(Time, field, record) = read;
    last.time =
        g_strlcpy(last.text, json_string_value(value), sizeof last.text) < sizeof last.text ? read : 0;
    return true;
}

static bool decode_flag(const Field *field, void *record, const json_t *value, const DocumentPath *path)
{
    bool flag = false;
    if (!scalar_flag(value, &flag))
        return path_refuse_value(path, value, "it must be true or false");
    if (field->type == FIELD_FLAG)
        FIELD_AT(bool, field, record) = flag;
    else
        FIELD_AT(OptionalFlag, field, record) = flag ? FLAG_TRUE : FLAG_FALSE;
    return true;
}

static bool read_choice(const Field *field, const json_t *value, const DocumentPath *path, int *choice)
{
    const char *text = json_string_value(value);
    if (text && !*text && field->flags & FIELD_UNSPECIFIED)
        return true;
    for (int i = 0; text && field->choices[i]; i++) {
        if (spelled_alike(text, field->choices[i])) {
            *choice = i;
            return true;
        }
    }
    g_autofree char *choices =
        g_strjoinv(", ", (char **)field->choices + (field->flags & FIELD_UNSPECIFIED ? 1 : 0));
    return path_refuse_value(path, value, "it must be one of %s", choices);
}

static bool decode_choices(const Field *field, void *record, const json_t *list, const DocumentPath *path)
{
    if (!json_is_array(list))
        return path_refuse_value(path, list, "it must be a list");
    FIELD_AT(int64_t, field, record) = 0;
    size_t index;
    json_t *value;
    json_array_foreach (list, index, value) {
        int choice = 0;
        if (!read_choice(field, value, &PATH_INDEX(path, index), &choice))
            return false;
        FIELD_AT(int64_t, field, record) |= INT64_C(1) << choice;
    }
    return true;
}

bool decode_scalar(const Field *field, void *record, const json_t *value, const DocumentPath *path)
{
    switch (field->type) {
    case FIELD_TEXT:
        return decode_string(field, record, value, path);
    case FIELD_NUMBER:
        return decode_number(field, record, value, path);
    case FIELD_TIME:
        return decode_time(field, record, value, path);
    case FIELD_FLAG:
    case FIELD_OPTIONAL_FLAG:
        return decode_flag(field, record, value, path);
    case FIELD_CHOICE:
        return read_choice(field, value, path, &FIELD_AT(int, field, record));
    case FIELD_CHOICES:
        return decode_choices(field, record, value, path);
    default:
        g_assert_not_reached();
    }
}
