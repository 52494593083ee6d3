/* Quantities, against the C library's reading of the same number. */
#include "object.h"
#include "property.h"
#include "quantity.h"

/* Only for text that quantity_parse took, which has no hexadecimal, infinity or second suffix. */
static long double estimate(const char *text, int decimals)
{
    static const char PREFIXES[] = "num kMGTPE";
    g_autofree char *joined = g_strdup(text);
    char *space = strchr(joined, ' ');
    if (space)
        memmove(space, space + 1, strlen(space));
    char *suffix = NULL;
    long double number = strtold(joined, &suffix);
    bool binary = *suffix && g_ascii_tolower(suffix[1]) == 'i';
    int letter = g_ascii_tolower(*suffix) == 'k' ? 'k' : binary ? g_ascii_toupper(*suffix) : *suffix;
    REQUIRE(strchr(PREFIXES, letter), "%s was taken, but has no such suffix", text);
    long steps = letter ? strchr(PREFIXES, letter) - strchr(PREFIXES, ' ') : 0;
    for (long i = 0; i < labs(steps); i++)
        number = steps < 0 ? number / 1000 : number * (binary ? 1024 : 1000);
    for (int i = 0; i < decimals; i++)
        number *= 10;
    return number;
}

static void require_reads_as(const char *text, int decimals, int64_t wanted)
{
    int64_t value = 0;
    REQUIRE(quantity_parse(text, decimals, &value) == QUANTITY_EXACT && value == wanted,
            "%s is not read back as %" G_GINT64_FORMAT, text, wanted);
}

static void check(const char *text, int decimals)
{
    int64_t value = 0;
    QuantityResult result = quantity_parse(text, decimals, &value);
    if (result == QUANTITY_MALFORMED)
        return;
    long double signed_estimate = estimate(text, decimals);
    long double near = ABS(signed_estimate);
    long double slack = near * 2e-18L;
    if (result == QUANTITY_TOO_LARGE) {
        REQUIRE(near + slack >= INT64_MAX, "%s is not too large", text);
        return;
    }
    long double above = (signed_estimate < 0 ? -value : value) - near;
    REQUIRE(above >= -slack && above <= slack + (result == QUANTITY_ROUNDED),
            "%s with %d decimals is read as %" G_GINT64_FORMAT ", but is about %Lf", text, decimals, value,
            signed_estimate);

    g_autoptr(GString) written = g_string_new(NULL);
    quantity_append(written, value, decimals);
    require_reads_as(written->str, decimals, value);

    int64_t reduced = value;
    const char *suffix = quantity_reduce_bytes(&reduced);
    g_string_printf(written, "%" G_GINT64_FORMAT "%s", reduced, suffix);
    require_reads_as(written->str, 0, value);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = input_text(data, size);
    check(text, 0);
    check(text, CPU_DECIMALS);
    check(text, PRICE_DECIMALS);
    return 0;
}
