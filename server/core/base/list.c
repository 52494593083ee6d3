#include "list.h"

int map_compare_entries(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void *map_find(const void *entries, size_t count, size_t entry_size, const char *key)
{
    return count ? bsearch(&key, entries, count, entry_size, map_compare_entries) : NULL;
}

bool texts_contain(Texts texts, const char *text)
{
    FOR_EACH (item, texts)
        if (g_str_equal(*item, text))
            return true;
    return false;
}

void texts_append(Texts *texts, const char *text)
{
    texts->items = g_renew(char *, texts->items, texts->count + 1);
    texts->items[texts->count++] = g_strdup(text);
}

static int compare_names(const void *left, const void *right, G_GNUC_UNUSED void *data)
{
    return strcmp(left, right);
}

GTree *tree_by_name(GDestroyNotify free_value)
{
    return g_tree_new_full(compare_names, NULL, NULL, free_value);
}

GPtrArray *tree_values(GTree *tree)
{
    GPtrArray *values = g_ptr_array_sized_new((guint)g_tree_nnodes(tree));
    FOR_EACH_NODE (node, tree)
        g_ptr_array_add(values, g_tree_node_value(node));
    return values;
}

guint lower_bound(const void *elements, guint count, size_t size, const void *key, GCompareFunc compare)
{
    guint low = 0;
    while (low < count) {
        guint middle = low + (count - low) / 2;
        if (compare((const char *)elements + middle * size, key) < 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}
