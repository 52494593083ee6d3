/* Lengths of time as people type them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define DURATION_RULE "a number of seconds, or like 90s, 30m, 2h, 1d or 1h30m"

/* Reads whole numbers that each have a unit: s, m, h, d or w. False for anything else, a bare number too. */
bool duration_parse(const char *text, int64_t *seconds);
