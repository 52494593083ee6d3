/* Builds sentences about the amounts of one resource in one pool. */
#pragma once

#include "pool.h"

typedef struct {
    GString *text;
    const Pool *pool; /* may be NULL if no amount is said */
    Resource resource;
} Sentence;

/* Appends `format`, in which {s} stands for a string, {i} for an int64_t, {A} for an amount with its noun
 * ("3 GPUs"), {a} for one without ("3") and {p} for the pool's name. Amounts are int64_t. */
void say(const Sentence *sentence, const char *format, ...);
