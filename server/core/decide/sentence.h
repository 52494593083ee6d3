/* Builds sentences about the amounts of one resource in one pool. */
#pragma once

#include "pool.h"
#include "quantity.h"

typedef struct {
    GString *text;
    const Pool *pool; /* may be NULL if no amount is said */
    Resource resource;
} Sentence;

#define SAY(about, ...) g_string_append_printf((about)->text, __VA_ARGS__)
/* Arguments for %s: "3", and "3 GPUs". */
#define NUMBER(about, units) units_phrase(units, (about)->resource, (about)->pool->slots_per_gpu, false).text
#define AMOUNT(about, units) units_phrase(units, (about)->resource, (about)->pool->slots_per_gpu, true).text
