#include "amounts.h"

#include "bounds.h"
#include "quantity.h"

const char *const RESOURCE_NAMES[] = {"gpu", "cpu", "memory", NULL};
const Units MOST_UNITS = {{MAX_SLOTS, MAX_MILLICORES, MAX_MEMORY_BYTES}};

int64_t amounts_units(const Amounts *amounts, Resource resource, int64_t slots_per_gpu, Rounding rounding)
{
    if (resource != GPU)
        return resource == CPU ? amounts->cpu : amounts->memory;
    return amounts->gpu == ABSENT ? amounts->slots : slots_from_gpus(amounts->gpu, slots_per_gpu, rounding);
}

bool amounts_name(const Amounts *amounts, Resource resource)
{
    return amounts_units(amounts, resource, 1, ROUND_DOWN) != ABSENT;
}

int units_compare(const Units *left, const Units *right)
{
    FOR_EACH_RESOURCE (r)
        if (left->of[r] != right->of[r])
            return COMPARE(left->of[r], right->of[r]);
    return 0;
}

Phrase units_phrase(int64_t amount, Resource resource, int64_t slots_per_gpu, bool with_noun)
{
    const char *suffix = "";
    const char *noun = " of memory";
    int64_t thousandths = amount;
    if (resource == GPU) {
        thousandths = slots_to_thousandths(amount, slots_per_gpu);
        noun = amount == slots_per_gpu ? " GPU" : " GPUs";
    } else if (resource == CPU) {
        noun = amount == 1000 ? " core" : " cores";
    } else if (amount >= 1 << 30) {
        thousandths = scale_down(amount, 1000, 1 << 30, UNLIMITED);
        suffix = "Gi";
    } else {
        suffix = quantity_reduce_bytes(&amount);
        thousandths = amount * 1000;
    }
    Phrase phrase;
    g_stpcpy(g_stpcpy(g_stpcpy(phrase.text, decimal_digits(thousandths, 3).text), suffix),
             with_noun ? noun : "");
    return phrase;
}
