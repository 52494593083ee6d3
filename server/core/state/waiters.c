#include "waiters.h"

#include "kinds.h"

struct Waiters {
    GHashTable *classes; /* Line → itself, by what its members ask for */
    bool enrolled;
};

static guint class_hash(const void *class)
{
    const Demand *demand = &((const WaiterClass *)class)->first->demand;
    int64_t mixed =
        ((demand->priority % 65521 * 31 + demand->count) * 31 + MAX(0, demand->resources.gpu) % 65521) * 31 +
        MAX(0, demand->resources.cpu);
    return g_str_hash(demand->team) ^ g_int64_hash(&mixed);
}

static gboolean classes_equal(const void *left, const void *right)
{
    const Allocation *mine = ((const WaiterClass *)left)->first;
    const Allocation *theirs = ((const WaiterClass *)right)->first;
    /* One that has been evicted has rules of its own about whom it may evict. */
    return mine == theirs || (mine->status.evictions <= 0 && theirs->status.evictions <= 0 &&
                              !record_difference(DEMAND_FIELDS, &mine->demand, &theirs->demand, 0));
}

static void class_free(void *data)
{
    WaiterClass *class = data;
    g_sequence_free(class->members);
    g_clear_pointer(&class->candidates, g_array_unref);
    g_free(class);
}

Waiters *waiters_new(void)
{
    Waiters *waiting = g_new(Waiters, 1);
    *waiting = (Waiters){g_hash_table_new_full(class_hash, classes_equal, class_free, NULL), false};
    return waiting;
}

void waiters_free(Waiters *waiting)
{
    g_hash_table_unref(waiting->classes);
    g_free(waiting);
}

/* Shows the line to its pools (+1), or takes it away (−1). */
static void post(WaiterClass *class, int sign)
{
    for (guint i = 0; class->candidates && i < class->candidates->len; i++) {
        const Candidate *candidate = &g_array_index(class->candidates, Candidate, i);
        pool_count_queue_entry((Pool *)candidate->pool, (Account *)candidate->team,
                               (QueueEntry){class, candidate->need}, sign);
    }
    if (class->preferred && sign > 0)
        g_tree_insert(class->preferred->pool->first_waiters, (void *)class->first, class);
    else if (class->preferred)
        g_tree_remove(class->preferred->pool->first_waiters, class->first);
}

static void find_candidates(WaiterClass *class, const Fleet *fleet)
{
    const Demand *demand = &class->first->demand;
    class->candidates = demand_candidates(fleet, demand);
    for (guint i = class->candidates->len; i-- > 0;)
        if (g_array_index(class->candidates, Candidate, i).obstacle != POSSIBLE)
            g_array_remove_index(class->candidates, i);

    /* A decision's order of pools shifts with the load. This one must not, so it goes by guarantees alone. */
    for (guint i = 0; i < class->candidates->len; i++) {
        const Candidate *candidate = &g_array_index(class->candidates, Candidate, i);
        bool guaranteed = candidate->need.of[GPU] <= candidate->team->guaranteed.of[GPU];
        if (i == 0 || guaranteed)
            class->preferred = candidate;
        if (guaranteed || demand->node_pools.count > 0)
            break;
    }
}

const WaiterClass *waiters_class_of(const Waiters *waiting, const Allocation *allocation)
{
    return g_hash_table_lookup(waiting->classes, &(WaiterClass){.first = allocation});
}

void waiters_add(Waiters *waiting, const Fleet *fleet, const Allocation *allocation)
{
    WaiterClass *class = (WaiterClass *)waiters_class_of(waiting, allocation);
    if (class) {
        post(class, -1);
    } else {
        class =
            g_memdup2(&(WaiterClass){.first = allocation, .members = g_sequence_new(NULL)}, sizeof *class);
        g_hash_table_add(waiting->classes, class);
        if (waiting->enrolled)
            find_candidates(class, fleet);
    }
    g_sequence_insert_sorted(class->members, (void *)allocation, allocation_compare_age, NULL);
    class->first = g_sequence_get(g_sequence_get_begin_iter(class->members));
    post(class, 1);
}

void waiters_remove(Waiters *waiting, const Allocation *allocation)
{
    WaiterClass *class = (WaiterClass *)waiters_class_of(waiting, allocation);
    post(class, -1);
    g_sequence_remove(g_sequence_lookup(class->members, (void *)allocation, allocation_compare_age, NULL));
    if (g_sequence_is_empty(class->members)) {
        g_hash_table_remove(waiting->classes, class);
        return;
    }
    class->first = g_sequence_get(g_sequence_get_begin_iter(class->members));
    post(class, 1);
}

void waiters_withdraw(Waiters *waiting)
{
    GHashTableIter each;
    void *key;
    for (g_hash_table_iter_init(&each, waiting->classes);
         waiting->enrolled && g_hash_table_iter_next(&each, &key, NULL);) {
        WaiterClass *class = key;
        post(class, -1);
        g_clear_pointer(&class->candidates, g_array_unref);
        class->preferred = NULL;
    }
    waiting->enrolled = false;
}

void waiters_enrol(Waiters *waiting, const Fleet *fleet)
{
    GHashTableIter each;
    void *class;
    for (g_hash_table_iter_init(&each, waiting->classes);
         !waiting->enrolled && g_hash_table_iter_next(&each, &class, NULL);) {
        find_candidates(class, fleet);
        post(class, 1);
    }
    waiting->enrolled = true;
}
