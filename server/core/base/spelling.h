/* Names: which are legal, and which known one a mistyped one is nearest to. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define NAME_RULE "lower-case letters, digits, '-', '_' and '.', starting and ending with a letter or digit"

bool name_is_legal(const char *name);

/* Whether two words are the same but for letter case, '-', '_' and spaces. */
bool spelled_alike(const char *left, const char *right);

/* Start with {.typed = …} and offer each known word; `word` stays NULL unless one is near enough. */
typedef struct {
    const char *typed;
    const char *word;
    size_t distance;
    size_t steps; /* may start from what earlier searches for the same request have spent */
} Nearest;

/* False once MAX_SPELLING_STEPS are spent; nothing is suggested then. */
bool nearest_offer(Nearest *nearest, const char *known);
