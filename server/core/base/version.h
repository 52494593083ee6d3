/* Driver versions, such as 550.90.07. */
#pragma once

#include <stdbool.h>

#define VERSION_LATEST "LATEST"
#define VERSION_DEFAULT "DEFAULT"

/* Whether `text` is numbers joined by dots. NULL and LATEST are not: they stand for an unknown version. */
bool version_is_known(const char *text);

/* Compares two known versions number by number; a missing number counts as 0. */
int version_compare(const char *left, const char *right);
