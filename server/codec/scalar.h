/* JSON scalars read leniently, where only one meaning is possible: 4, 4.0 and "4" are the same number. */
#pragma once

#include "quantity.h"

#include <jansson.h>
#include <stdbool.h>

/* Reads a number or a quantity in units of 10^-decimals. */
QuantityResult scalar_quantity(const json_t *value, int decimals, int64_t *quantity);

/* Reads a whole number. */
bool scalar_integer(const json_t *value, int64_t *integer);

/* Reads true and false, and in any case the words true, yes, on, enabled and their opposites. */
bool scalar_flag(const json_t *value, bool *flag);

/* Reads a time with a zone, as milliseconds since 1970; 0 if it is none, or is not after the first second. */
int64_t scalar_time(const json_t *value);

/* A string, or an integer or flag as text; NULL for anything else, since 470.10 does not survive as a real.
 */
char *scalar_text(const json_t *value);

/* The value for a message: short, and quoted if it is a string. */
char *scalar_describe(const json_t *value);
