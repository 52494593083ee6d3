/* Comparisons that print both texts when they fail. */
#pragma once

#include <criterion/criterion.h>
#include <string.h>

#define expect_text(actual, wanted) \
    do { \
        const char *got = (actual); \
        cr_expect(strcmp(got, wanted) == 0, "got \"%s\", not \"%s\"", got, wanted); \
    } while (0)

#define expect_within(actual, part) \
    do { \
        const char *got = (actual); \
        cr_expect(strstr(got, part) != NULL, "\"%s\" is not in \"%s\"", part, got); \
    } while (0)
