#include "amounts.h"

#include "bounds.h"
#include "quantity.h"

#define MILLION 1000000

const char *const RESOURCE_NAMES[] = {"gpu", "cpu", "memory", NULL};
const Units MOST_UNITS = {{MAX_SLOTS, MAX_MILLICORES, MAX_MEMORY_BYTES}};

static int64_t gpus_to_slots(int64_t gpu, int64_t slots_per_gpu, Rounding rounding)
{
    int64_t scaled = gpu * slots_per_gpu;
    int64_t nearest = (scaled + ONE_GPU / 2) / ONE_GPU;
    bool close = ABS(scaled - nearest * ONE_GPU) <= ONE_GPU / MILLION * slots_per_gpu;
    /* However little a request asks for, it does not run for free. */
    if (close && (nearest > 0 || rounding == ROUND_DOWN))
        return nearest;
    return (scaled + (rounding == ROUND_UP ? ONE_GPU - 1 : 0)) / ONE_GPU;
}

int64_t amounts_units(const Amounts *amounts, Resource resource, int64_t slots_per_gpu, Rounding rounding)
{
    if (resource != GPU)
        return resource == CPU ? amounts->cpu : amounts->memory;
    return amounts->gpu == ABSENT ? amounts->slots : gpus_to_slots(amounts->gpu, slots_per_gpu, rounding);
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

void slots_append_as_gpus(GString *out, int64_t slots, int64_t slots_per_gpu)
{
    if (slots_per_gpu == 1)
        quantity_append(out, slots, 0);
    else
        quantity_append(out, (slots * MILLION + slots_per_gpu / 2) / slots_per_gpu, 6);
}

void units_describe_briefly(GString *out, int64_t amount, Resource resource, int64_t slots_per_gpu)
{
    if (resource == GPU) {
        quantity_append(out, (amount * 1000 + slots_per_gpu / 2) / slots_per_gpu, 3);
    } else if (resource == CPU) {
        quantity_append(out, amount, CPU_DECIMALS);
    } else if (amount >= 1 << 30) {
        quantity_append(out, scale_down(amount, 1000, 1 << 30, UNLIMITED), 3);
        g_string_append(out, "Gi");
    } else {
        const char *suffix = quantity_reduce_bytes(&amount);
        quantity_append(out, amount, 0);
        g_string_append(out, suffix);
    }
}

void units_describe(GString *out, int64_t amount, Resource resource, int64_t slots_per_gpu)
{
    units_describe_briefly(out, amount, resource, slots_per_gpu);
    if (resource == GPU)
        g_string_append(out, amount == slots_per_gpu ? " GPU" : " GPUs");
    else if (resource == CPU)
        g_string_append(out, amount == 1000 ? " core" : " cores");
    else
        g_string_append(out, " of memory");
}
