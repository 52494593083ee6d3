/* The typed, fixed-length lists that objects hold, and loops over them and over GLib's containers. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LIST(type) \
    struct { \
        type *items; \
        size_t count; \
    }

typedef LIST(void) AnyList;
typedef LIST(char *) Texts;

/* A map is a list sorted by key, whose entries begin with their key. */
typedef struct {
    char *key;
    char *value;
} Pair;
typedef LIST(Pair) Pairs;

#define MAP_FIND(map, key) \
    ((__typeof__((map).items))map_find((map).items, (map).count, sizeof *(map).items, key))
void *map_find(const void *entries, size_t count, size_t entry_size, const char *key);
int map_compare_entries(const void *left, const void *right);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declared, not evaluated
#define FOR_EACH(item, list) \
    for (__typeof__(&*(list).items) item = (list).items; item && item < (list).items + (list).count; item++)

/* Over a GPtrArray, which may be NULL. */
#define FOR_EACH_POINTER(type, item, array) \
    for (type * item, **item##_at = (array) ? (type **)(array)->pdata : NULL; \
         item##_at && item##_at < (type **)(array)->pdata + (array)->len && (item = *item##_at); \
         item##_at++)

/* Over the nodes of a GTree, in order. */
#define FOR_EACH_NODE(node, tree) \
    for (GTreeNode *node = g_tree_node_first(tree); node; node = g_tree_node_next(node))
// NOLINTEND(bugprone-macro-parentheses)

#define COMPARE(left, right) (((left) > (right)) - ((left) < (right)))

bool texts_contain(Texts texts, const char *text);
void texts_append(Texts *texts, const char *text);

/* A new array of a tree's values, to walk while the tree changes. */
GPtrArray *tree_values(GTree *tree);

/* A GTree keyed by strings that it does not own. */
GTree *tree_by_name(GDestroyNotify free_value);
