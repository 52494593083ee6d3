/* Up to three driver versions, a line each: which are known, and how they are ordered. */
#include "list.h"
#include "property.h"
#include "version.h"

#define MOST_VERSIONS 3
#define NUMBER_WIDTH 9

/* Text whose alphabetical order is the versions' order, made without reading a number; NULL if unknown. */
static char *sort_key(const char *version)
{
    g_auto(GStrv) numbers = g_strsplit(version, ".", -1);
    g_autoptr(GString) key = g_string_new(NULL);
    for (char **number = numbers; *number; number++) {
        size_t length = strlen(*number);
        if (length == 0 || length > NUMBER_WIDTH || strspn(*number, "0123456789") != length)
            return NULL;
        g_string_append(g_string_append(key, &"000000000"[length]), *number);
    }
    while (key->len > 0 && key->str[key->len - 1] == '0')
        g_string_truncate(key, key->len - 1);
    return *numbers ? g_strdup(key->str) : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = input_text(data, size);
    g_auto(GStrv) versions = g_strsplit(text, "\n", MOST_VERSIONS);
    for (char **left = versions; *left; left++) {
        g_autofree char *left_key = sort_key(*left);
        REQUIRE(version_is_known(*left) == (left_key != NULL), "\"%s\" is misjudged", *left);
        for (char **right = versions; left_key && *right; right++) {
            g_autofree char *right_key = sort_key(*right);
            /* Agreeing with a total order makes it reflexive, antisymmetric and transitive. */
            REQUIRE(!right_key || version_compare(*left, *right) == COMPARE(strcmp(left_key, right_key), 0),
                    "%s and %s are in the wrong order", *left, *right);
        }
    }
    return 0;
}
