#include "waiting.h"

#include "kinds.h"

struct Waiting {
    GHashTable *lines; /* Line → itself, by what its members ask for */
    bool enrolled;
};

static guint line_hash(const void *line)
{
    const Demand *demand = &((const Line *)line)->first->demand;
    int64_t mixed =
        ((demand->priority % 65521 * 31 + demand->count) * 31 + MAX(0, demand->resources.gpu) % 65521) * 31 +
        MAX(0, demand->resources.cpu);
    return g_str_hash(demand->team) ^ g_int64_hash(&mixed);
}

static gboolean lines_equal(const void *left, const void *right)
{
    const Allocation *mine = ((const Line *)left)->first;
    const Allocation *theirs = ((const Line *)right)->first;
    /* One that has been evicted has rules of its own about whom it may evict. */
    return mine == theirs || (mine->status.evictions <= 0 && theirs->status.evictions <= 0 &&
                              !record_difference(DEMAND_FIELDS, &mine->demand, &theirs->demand, 0));
}

static void line_free(void *data)
{
    Line *line = data;
    g_sequence_free(line->members);
    g_clear_pointer(&line->candidates, g_array_unref);
    g_free(line);
}

Waiting *waiting_new(void)
{
    Waiting *waiting = g_new(Waiting, 1);
    *waiting = (Waiting){g_hash_table_new_full(line_hash, lines_equal, line_free, NULL), false};
    return waiting;
}

void waiting_free(Waiting *waiting)
{
    g_hash_table_unref(waiting->lines);
    g_free(waiting);
}

/* Shows the line to its pools (+1), or takes it away (−1). */
static void post(Line *line, int sign)
{
    for (guint i = 0; line->candidates && i < line->candidates->len; i++) {
        const Candidate *candidate = &g_array_index(line->candidates, Candidate, i);
        pool_count_ticket((Pool *)candidate->pool, (Account *)candidate->team,
                          (Ticket){line, candidate->need}, sign);
    }
    if (line->preferred && sign > 0)
        g_tree_insert(line->preferred->pool->firsts, (void *)line->first, line);
    else if (line->preferred)
        g_tree_remove(line->preferred->pool->firsts, line->first);
}

static void find_candidates(Line *line, const Fleet *fleet)
{
    const Demand *demand = &line->first->demand;
    line->candidates = demand_candidates(fleet, demand);
    for (guint i = line->candidates->len; i-- > 0;)
        if (g_array_index(line->candidates, Candidate, i).obstacle != POSSIBLE)
            g_array_remove_index(line->candidates, i);

    /* A decision's order of pools shifts with the load. This one must not, so it goes by guarantees alone. */
    for (guint i = 0; i < line->candidates->len; i++) {
        const Candidate *candidate = &g_array_index(line->candidates, Candidate, i);
        bool guaranteed = candidate->need.of[GPU] <= candidate->team->guaranteed.of[GPU];
        if (i == 0 || guaranteed)
            line->preferred = candidate;
        if (guaranteed || demand->node_pools.count > 0)
            break;
    }
}

const Line *waiting_line_of(const Waiting *waiting, const Allocation *allocation)
{
    return g_hash_table_lookup(waiting->lines, &(Line){.first = allocation});
}

void waiting_add(Waiting *waiting, const Fleet *fleet, const Allocation *allocation)
{
    Line *line = (Line *)waiting_line_of(waiting, allocation);
    if (line) {
        post(line, -1);
    } else {
        line = g_memdup2(&(Line){.first = allocation, .members = g_sequence_new(NULL)}, sizeof *line);
        g_hash_table_add(waiting->lines, line);
        if (waiting->enrolled)
            find_candidates(line, fleet);
    }
    g_sequence_insert_sorted(line->members, (void *)allocation, allocation_compare_age, NULL);
    line->first = g_sequence_get(g_sequence_get_begin_iter(line->members));
    post(line, 1);
}

void waiting_remove(Waiting *waiting, const Allocation *allocation)
{
    Line *line = (Line *)waiting_line_of(waiting, allocation);
    post(line, -1);
    g_sequence_remove(g_sequence_lookup(line->members, (void *)allocation, allocation_compare_age, NULL));
    if (g_sequence_is_empty(line->members)) {
        g_hash_table_remove(waiting->lines, line);
        return;
    }
    line->first = g_sequence_get(g_sequence_get_begin_iter(line->members));
    post(line, 1);
}

void waiting_withdraw(Waiting *waiting)
{
    GHashTableIter each;
    void *key;
    for (g_hash_table_iter_init(&each, waiting->lines);
         waiting->enrolled && g_hash_table_iter_next(&each, &key, NULL);) {
        Line *line = key;
        post(line, -1);
        g_clear_pointer(&line->candidates, g_array_unref);
        line->preferred = NULL;
    }
    waiting->enrolled = false;
}

void waiting_enrol(Waiting *waiting, const Fleet *fleet)
{
    GHashTableIter each;
    void *line;
    for (g_hash_table_iter_init(&each, waiting->lines);
         !waiting->enrolled && g_hash_table_iter_next(&each, &line, NULL);) {
        find_candidates(line, fleet);
        post(line, 1);
    }
    waiting->enrolled = true;
}
