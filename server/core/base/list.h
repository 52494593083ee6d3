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
/* Over a LIST, which must stay where it is. */
#define FOR_EACH(item, list) \
    for (__typeof__(&*(list).items) item = (list).items, item##_first = item; \
         item && item < (list).items + (list).count; loop_check(item##_first == (list).items), item++)

/* Over a GPtrArray, which may be NULL. It goes by index, so the array may grow, and what is added is visited.
 */
#define FOR_EACH_POINTER(type, item, array) \
    for (PointerLoop item##_loop = {array, 0}; item##_loop.pointers; item##_loop.pointers = NULL) \
        for (type * item; item##_loop.next < item##_loop.pointers->len && \
                          (item = item##_loop.pointers->pdata[item##_loop.next++]);)

/* Over the nodes of a GTree, in order. The tree must not gain or lose any; walk tree_values for that. */
#define FOR_EACH_NODE(node, tree) \
    for (TreeLoop node##_loop = tree_loop(tree); node##_loop.nodes; node##_loop.nodes = NULL) \
        for (GTreeNode *node = g_tree_node_first(node##_loop.nodes); node; \
             loop_check(g_tree_nnodes(node##_loop.nodes) == node##_loop.count), \
                       node = g_tree_node_next(node))
// NOLINTEND(bugprone-macro-parentheses)

typedef struct {
    const GPtrArray *pointers;
    guint next;
} PointerLoop;

typedef struct {
    GTree *nodes;
    int count;
} TreeLoop;

static inline TreeLoop tree_loop(GTree *tree)
{
    return (TreeLoop){tree, g_tree_nnodes(tree)};
}

static inline void loop_check(bool container_is_unchanged)
{
    g_assert(container_is_unchanged);
}

#define COMPARE(left, right) (((left) > (right)) - ((left) < (right)))

/* The index of the first element that is not below `key`. */
guint lower_bound(const void *elements, guint count, size_t size, const void *key, GCompareFunc compare);

bool texts_contain(Texts texts, const char *text);
void texts_append(Texts *texts, const char *text);

/* A new array of a tree's values, to walk while the tree changes. */
GPtrArray *tree_values(GTree *tree);

/* A GTree keyed by strings that it does not own. */
GTree *tree_by_name(GDestroyNotify free_value);
