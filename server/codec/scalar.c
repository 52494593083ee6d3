#include "scalar.h"

#define LONGEST_DESCRIBED 60

QuantityResult scalar_quantity(const json_t *value, int decimals, int64_t *quantity)
{
    if (json_is_integer(value)) {
        *quantity = json_integer_value(value);
        for (int i = 0; i < decimals; i++)
            if (__builtin_mul_overflow(*quantity, 10, quantity))
                return QUANTITY_TOO_LARGE;
        return QUANTITY_EXACT;
    }
    if (json_is_real(value)) {
        /* Fifteen digits give back the decimal that was typed, not the double that is nearest to it. */
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        return quantity_parse(g_ascii_formatd(text, sizeof text, "%.15g", json_real_value(value)), decimals,
                              quantity);
    }
    if (!json_is_string(value))
        return QUANTITY_MALFORMED;
    g_autofree char *text = g_strdup(json_string_value(value));
    return quantity_parse(g_strstrip(text), decimals, quantity);
}

bool scalar_integer(const json_t *value, int64_t *integer)
{
    return scalar_quantity(value, 0, integer) == QUANTITY_EXACT;
}

bool scalar_flag(const json_t *value, bool *flag)
{
    static const char *const WORDS[] = {"false", "true", "no", "yes", "off", "on", "disabled", "enabled"};
    if (json_is_boolean(value)) {
        *flag = json_is_true(value);
        return true;
    }
    for (size_t i = 0; json_is_string(value) && i < G_N_ELEMENTS(WORDS); i++) {
        if (g_ascii_strcasecmp(json_string_value(value), WORDS[i]) == 0) {
            *flag = i % 2;
            return true;
        }
    }
    return false;
}

char *scalar_text(const json_t *value)
{
    if (json_is_integer(value))
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (json_is_boolean(value))
        return g_strdup(json_is_true(value) ? "true" : "false");
    return g_strdup(json_string_value(value));
}

char *scalar_describe(const json_t *value)
{
    if (json_is_object(value) || json_is_array(value))
        return g_strdup(json_is_object(value) ? "an object" : "a list");
    g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    if (!text)
        return g_strdup("absent");
    if (g_utf8_strlen(text, -1) <= LONGEST_DESCRIBED)
        return g_steal_pointer(&text);
    g_autofree char *start = g_utf8_substring(text, 0, LONGEST_DESCRIBED);
    return g_strconcat(start, "…", NULL);
}

int64_t scalar_time(const json_t *value)
{
    g_autoptr(GDateTime) time =
        json_is_string(value) ? g_date_time_new_from_iso8601(json_string_value(value), NULL) : NULL;
    if (!time || g_date_time_to_unix(time) < 1)
        return 0;
    /* GLib reads the fraction as a double, which can fall a microsecond short. */
    return g_date_time_to_unix(time) * 1000 + (g_date_time_get_microsecond(time) + 500) / 1000;
}
