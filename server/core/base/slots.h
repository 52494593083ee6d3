/* Converts between GPUs, as people write them, and the slots that a GPU is divided into. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* GPUs are kept in billionths. */
#define GPU_DECIMALS 9
#define ONE_GPU INT64_C(1000000000)

typedef enum { ROUND_DOWN, ROUND_UP } Rounding;

/* A number within a millionth of a GPU of some slots is those slots. */
int64_t slots_from_gpus(int64_t gpu, int64_t slots_per_gpu, Rounding rounding);
int64_t slots_to_gpus(int64_t slots, int64_t slots_per_gpu);
int64_t slots_to_thousandths(int64_t slots, int64_t slots_per_gpu);
/* Slots of which a GPU has `from`, in those of which it has `to`. */
int64_t slots_resize(int64_t slots, int64_t from, int64_t to, Rounding rounding);

/* Writes slots as a number of GPUs, to the millionth: precise enough to be read back as the same slots. */
void slots_append_as_gpus(GString *out, int64_t slots, int64_t slots_per_gpu);
