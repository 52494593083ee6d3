#include "selector.h"

typedef struct {
    char *key;
    GStrv values; /* NULL if any value will do */
    bool negated;
} Term;

struct Selector {
    GArray *terms;
};

static void term_clear(void *data)
{
    g_free(((Term *)data)->key);
    g_strfreev(((Term *)data)->values);
}

void selector_free(Selector *selector)
{
    g_array_unref(selector->terms);
    g_free(selector);
}

static bool skip(const char **text, const char *word)
{
    *text += strspn(*text, " ");
    bool found = g_str_has_prefix(*text, word);
    *text += found ? strlen(word) : 0;
    return found;
}

static char *take_until(const char **text, const char *stops)
{
    size_t length = strcspn(*text, stops);
    *text += length;
    return g_strstrip(g_strndup(*text - length, length));
}

static bool read_term(const char **text, Term *term)
{
    term->negated = skip(text, "!");
    *text += strspn(*text, " ");
    term->key = take_until(text, " ,=!()<>");
    if (!*term->key || term->negated)
        return *term->key != '\0';

    term->negated = skip(text, "!=");
    if (term->negated || skip(text, "==") || skip(text, "=")) {
        term->values = g_new0(char *, 2);
        term->values[0] = take_until(text, ",=()");
        return true;
    }
    term->negated = skip(text, "notin");
    if (!term->negated && !skip(text, "in"))
        return true;
    if (!skip(text, "("))
        return false;
    g_autofree char *list = take_until(text, "()");
    term->values = g_strsplit(list, ",", -1);
    for (char **value = term->values; *value; value++)
        g_strstrip(*value);
    return skip(text, ")");
}

Selector *selector_parse(const char *text, Problems *problems)
{
    g_autoptr(Selector) selector = g_new(Selector, 1);
    selector->terms = g_array_new(FALSE, TRUE, sizeof(Term));
    g_array_set_clear_func(selector->terms, term_clear);
    const char *rest = text;
    bool readable = true;
    do {
        g_array_set_size(selector->terms, selector->terms->len + 1);
        readable = read_term(&rest, &g_array_index(selector->terms, Term, selector->terms->len - 1));
    } while (readable && skip(&rest, ","));
    if (readable && !*rest)
        return g_steal_pointer(&selector);
    problems_fail(
        problems, FAULT_SYNTAX, "",
        "labelSelector cannot be read at character %td of \"%.200s\"; write terms such as env=prod, "
        "tier!=web or zone in (a,b), joined by commas",
        rest - text + 1, text);
    return NULL;
}

bool selector_matches(const Selector *selector, Pairs labels)
{
    for (guint i = 0; i < selector->terms->len; i++) {
        const Term *term = &g_array_index(selector->terms, Term, i);
        const Pair *label = MAP_FIND(labels, term->key);
        bool has =
            label && (!term->values || g_strv_contains((const char *const *)term->values, label->value));
        if (has == term->negated)
            return false;
    }
    return true;
}
