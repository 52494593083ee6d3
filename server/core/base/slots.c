#include "slots.h"

#include "quantity.h"

#define MILLION 1000000

int64_t slots_from_gpus(int64_t gpu, int64_t slots_per_gpu, Rounding rounding)
{
    int64_t scaled = gpu * slots_per_gpu;
    int64_t nearest = (scaled + ONE_GPU / 2) / ONE_GPU;
    bool close = ABS(scaled - nearest * ONE_GPU) <= ONE_GPU / MILLION * slots_per_gpu;
    /* However little a request asks for, it does not run for free. */
    if (close && (nearest > 0 || rounding == ROUND_DOWN))
        return nearest;
    return (scaled + (rounding == ROUND_UP ? ONE_GPU - 1 : 0)) / ONE_GPU;
}

int64_t slots_to_gpus(int64_t slots, int64_t slots_per_gpu)
{
    return slots * ONE_GPU / slots_per_gpu;
}

int64_t slots_to_thousandths(int64_t slots, int64_t slots_per_gpu)
{
    return (slots * 1000 + slots_per_gpu / 2) / slots_per_gpu;
}

int64_t slots_resize(int64_t slots, int64_t from, int64_t to, Rounding rounding)
{
    return from == to ? slots
                      : (rounding == ROUND_UP ? scale_up : scale_down)(slots, to, from, INT64_MAX / 4);
}

void slots_append_as_gpus(GString *out, int64_t slots, int64_t slots_per_gpu)
{
    if (slots_per_gpu == 1)
        quantity_append(out, slots, 0);
    else
        quantity_append(out, (slots * MILLION + slots_per_gpu / 2) / slots_per_gpu, 6);
}
