#include "budget.h"

#include "lock.h"

#include <glib.h>

DECLARE_LOCK(lock);
struct Budget {
    size_t total;
    size_t share;
    pthread_mutex_t lock;
    size_t taken GUARDED_BY(lock);
    GHashTable *taken_by GUARDED_BY(lock); /* caller → amount */
};

Budget *budget_new(size_t total, size_t share)
{
    Budget *budget = g_new(Budget, 1);
    *budget = (Budget){total, share, PTHREAD_MUTEX_INITIALIZER, 0,
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return budget;
}

void budget_free(Budget *budget) NO_LOCK_ANALYSIS
{
    g_hash_table_unref(budget->taken_by);
    g_free(budget);
}

static size_t taken_by(const Budget *budget, const char *caller) REQUIRES(lock)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(budget->taken_by, caller));
}

static bool is_under(Budget *budget, const char *caller, size_t total)
{
    LOCK(budget, lock);
    bool under = budget->taken < total && taken_by(budget, caller) < budget->share;
    UNLOCK(budget, lock);
    return under;
}

bool budget_has_room(Budget *budget, const char *caller)
{
    return is_under(budget, caller, budget->total);
}

bool budget_has_share(Budget *budget, const char *caller)
{
    return is_under(budget, caller, G_MAXSIZE);
}

static void add(Budget *budget, const char *caller, gssize amount)
{
    LOCK(budget, lock);
    size_t own = taken_by(budget, caller) + (size_t)amount;
    budget->taken += (size_t)amount;
    if (own > 0)
        g_hash_table_insert(budget->taken_by, g_strdup(caller), GSIZE_TO_POINTER(own));
    else
        g_hash_table_remove(budget->taken_by, caller);
    UNLOCK(budget, lock);
}

void budget_take(Budget *budget, const char *caller, size_t amount, Charge *charge)
{
    add(budget, caller, (gssize)amount);
    *charge = (Charge){budget, caller, charge->amount + amount};
}

void charge_clear(Charge *charge)
{
    if (charge->amount > 0)
        add(charge->budget, charge->caller, -(gssize)charge->amount);
    *charge = (Charge){0};
}
