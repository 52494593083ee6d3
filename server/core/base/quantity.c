#include "quantity.h"

#include <stdbool.h>

typedef __int128 Wide;

/* Digits past these can only decide whether to round. With a binary suffix the rest still fit in Wide. */
#define SIGNIFICANT_BELOW ((Wide)1000000000000000000 * 10)
#define MAX_EXPONENT 1000

static const struct {
    const char *text;
    int exponent;
    int shift;
} SUFFIXES[] = {
    {"", 0, 0},    {"n", -9, 0},  {"u", -6, 0},  {"m", -3, 0},  {"k", 3, 0},   {"K", 3, 0},
    {"M", 6, 0},   {"G", 9, 0},   {"T", 12, 0},  {"P", 15, 0},  {"E", 18, 0},  {"Ki", 0, 10},
    {"Mi", 0, 20}, {"Gi", 0, 30}, {"Ti", 0, 40}, {"Pi", 0, 50}, {"Ei", 0, 60},
};

typedef struct {
    Wide digits;
    int64_t exponent;
    bool inexact;
} Decimal;

static bool read_digits(const char **text, Decimal *number)
{
    bool any = false;
    bool in_fraction = false;
    for (; g_ascii_isdigit(**text) || (**text == '.' && !in_fraction); ++*text) {
        if (**text == '.') {
            in_fraction = true;
            continue;
        }
        any = true;
        if (number->digits < SIGNIFICANT_BELOW / 10) {
            number->digits = number->digits * 10 + (**text - '0');
            number->exponent -= in_fraction;
        } else {
            number->inexact |= **text != '0';
            number->exponent += !in_fraction;
        }
    }
    return any;
}

static bool read_suffix(const char *text, Decimal *number)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SUFFIXES); i++) {
        const char *suffix = SUFFIXES[i].text;
        /* "64gi" and "64GiB" can only mean 64Gi, whereas the case of "m" matters. */
        bool matches = SUFFIXES[i].shift ? g_ascii_strncasecmp(text, suffix, 2) == 0 &&
                                               (!text[2] || g_ascii_strcasecmp(text + 2, "B") == 0)
                                         : g_str_equal(text, suffix);
        if (matches) {
            number->digits <<= SUFFIXES[i].shift;
            number->exponent += SUFFIXES[i].exponent;
            return true;
        }
    }
    gint64 exponent = 0;
    /* GLib would pass over a vertical tab before the number. */
    if (g_ascii_tolower(*text) != 'e' || !g_ascii_isgraph(text[1]) ||
        !g_ascii_string_to_signed(text + 1, 10, -MAX_EXPONENT, MAX_EXPONENT, &exponent, NULL))
        return false;
    number->exponent += exponent;
    return true;
}

QuantityResult quantity_parse(const char *text, int decimals, int64_t *value)
{
    bool negative = *text == '-';
    text += negative || *text == '+';
    Decimal number = {.exponent = decimals};
    if (!read_digits(&text, &number) || !read_suffix(text + (*text == ' '), &number))
        return QUANTITY_MALFORMED;

    for (; number.exponent > 0 && number.digits <= INT64_MAX; number.exponent--)
        number.digits *= 10;
    for (; number.exponent < 0 && number.digits > 0; number.exponent++) {
        number.inexact |= number.digits % 10 != 0;
        number.digits /= 10;
    }
    number.digits += number.inexact;
    if (number.digits > INT64_MAX)
        return QUANTITY_TOO_LARGE;
    *value = (int64_t)(negative ? -number.digits : number.digits);
    return number.inexact ? QUANTITY_ROUNDED : QUANTITY_EXACT;
}

/* Answers are mostly numbers, and printf would be most of their cost. */
char *quantity_prepend(char *end, int64_t value, int decimals)
{
    char *start = end;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    for (; decimals > 0 && rest % 10 == 0; decimals--)
        rest /= 10;
    for (int place = 0; rest > 0 || place <= decimals; place++, rest /= 10) {
        if (place == decimals && place > 0)
            *--start = '.';
        *--start = (char)('0' + rest % 10);
    }
    if (value < 0)
        *--start = '-';
    return start;
}

void quantity_append(GString *out, int64_t value, int decimals)
{
    char text[QUANTITY_TEXT_BYTES] = "";
    g_string_append(out, quantity_prepend(text + sizeof text - 1, value, decimals));
}

Digits decimal_digits(int64_t value, int decimals)
{
    Digits result = {0};
    char *end = result.text + sizeof result.text - 1;
    const char *start = quantity_prepend(end, value, decimals);
    memmove(result.text, start, (size_t)(end - start) + 1);
    return result;
}

const char *quantity_reduce_bytes(int64_t *bytes)
{
    static const char *const BINARY[] = {"", "Ki", "Mi", "Gi", "Ti", "Pi"};
    size_t step = 0;
    for (; *bytes != 0 && *bytes % 1024 == 0 && step + 1 < G_N_ELEMENTS(BINARY); step++)
        *bytes /= 1024;
    return BINARY[step];
}

int64_t scale_down(int64_t a, int64_t b, int64_t c, int64_t most)
{
    Wide result = b == c ? a : (Wide)a * b / c;
    return (int64_t)MIN(result, most);
}

int64_t scale_up(int64_t a, int64_t b, int64_t c, int64_t most)
{
    Wide result = b == c ? a : ((Wide)a * b + c - 1) / c;
    return (int64_t)MIN(result, most);
}
