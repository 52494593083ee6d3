#include "spelling.h"

#include "bounds.h"

#include <glib.h>

#define LONGEST_COMPARED 64

bool name_is_legal(const char *name)
{
    size_t length = 0;
    while (g_ascii_islower(name[length]) || g_ascii_isdigit(name[length]) || name[length] == '-' ||
           name[length] == '_' || name[length] == '.')
        length++;
    return !name[length] && length > 0 && length <= MAX_NAME_LENGTH && g_ascii_isalnum(name[0]) &&
           g_ascii_isalnum(name[length - 1]);
}

static const char *past_separators(const char *text)
{
    for (int run = 0; run < LONGEST_COMPARED && (*text == '-' || *text == '_' || *text == ' '); run++)
        text++;
    return text;
}

bool spelled_alike(const char *left, const char *right)
{
    for (;; left++, right++) {
        left = past_separators(left);
        right = past_separators(right);
        if (*left != *right && !(g_ascii_isalpha(*left) && (*left ^ *right) == ('a' ^ 'A')))
            return false;
        if (!*left)
            return true;
    }
}

static bool same_letter(char left, char right)
{
    return g_ascii_tolower(left) == g_ascii_tolower(right);
}

static size_t edit_distance(const char *left, size_t left_length, const char *right, size_t right_length,
                            size_t *steps)
{
    /* Machines' names mostly differ in a few characters, in the middle. */
    for (; left_length && right_length && same_letter(*left, *right); left_length--, right_length--)
        left++, right++;
    while (left_length && right_length && same_letter(left[left_length - 1], right[right_length - 1]))
        left_length--, right_length--;
    *steps += left_length * right_length;

    size_t row[LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= right_length; j++)
        row[j] = j;
    for (size_t i = 0; i < left_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= right_length; j++) {
            size_t replaced = diagonal + !same_letter(left[i], right[j - 1]);
            diagonal = row[j];
            size_t shifted = MIN(row[j], row[j - 1]) + 1;
            row[j] = MIN(replaced, shifted);
        }
    }
    return row[right_length];
}

bool nearest_offer(Nearest *nearest, const char *known)
{
    size_t typed_length = strnlen(nearest->typed, LONGEST_COMPARED + 1);
    size_t known_length = strlen(known);
    nearest->steps += LONGEST_COMPARED;
    if (typed_length <= LONGEST_COMPARED && known_length <= LONGEST_COMPARED) {
        size_t distance = edit_distance(nearest->typed, typed_length, known, known_length, &nearest->steps);
        if ((!nearest->word || distance < nearest->distance) &&
            (distance <= MAX(typed_length, known_length) / 3 + 1 ||
             (typed_length >= 3 && strcasestr(known, nearest->typed))))
            *nearest = (Nearest){nearest->typed, known, distance, nearest->steps};
    }
    /* The nearest of only some could mislead. */
    if (nearest->steps > MAX_SPELLING_STEPS)
        nearest->word = NULL;
    return nearest->steps <= MAX_SPELLING_STEPS;
}
