/* Reports against a sum that knows nothing of intervals: it looks at the whole fleet between one change and
 * the next. */
#include "database.h"
#include "demand.h"
#include "pool.h"
#include "reporting.h"
#include "simulation.h"
#include "usage.h"

#include <criterion/criterion.h>
#include <math.h>

#define HOUR (3600 * SECOND)
#define STEP_DAYS 4
#define STEPS 7

TestSuite(usage, .init = start_database, .fini = stop_database);

typedef struct {
    double used;
    double borrowed;
    double guaranteed;
    double cost;
} Sums;

typedef struct {
    Fleet *fleet; /* as of `time` */
    Time time;
    GArray *edges;
    GHashTable *sums; /* "STEP TEAM POOL" → Sums */
    int days_to_sum;
    int crossings; /* of the range's ends, by allocations */
    int recharged; /* moments at which one was held in slots of another size than it was booked in */
} Meter;

static double gpus_held(const Pool *pool, const char *team, int *recharged)
{
    double gpus = 0;
    FOR_EACH_NODE (node, pool->bookings) {
        const Allocation *allocation = g_tree_node_value(node);
        const Booking *booking = &allocation->status.booking;
        if (allocation->status.state != STATE_PENDING && g_str_equal(allocation->demand.team, team)) {
            gpus += (double)(booking->slots * allocation->demand.count) / (double)booking->slots_per_gpu;
            *recharged += booking->slots_per_gpu != pool->slots_per_gpu;
        }
    }
    return gpus;
}

static void add_pool(Meter *meter, const Pool *pool, guint step, double hours)
{
    FOR_EACH_POINTER (const Account, account, pool->ledger.accounts) {
        double used = account->is_team ? gpus_held(pool, account_name(account), &meter->recharged) : 0;
        double guaranteed =
            account->is_team ? (double)account->guaranteed.of[GPU] / (double)pool->slots_per_gpu : 0;
        if (used + guaranteed == 0)
            continue;
        char *key = g_strdup_printf("%u %s %s", step, account_name(account), pool->name);
        Sums *earlier = g_hash_table_lookup(meter->sums, key);
        Sums sums = earlier ? *earlier : (Sums){0};
        sums.used += used * hours;
        sums.borrowed += MAX(0, used - guaranteed) * hours;
        sums.guaranteed += guaranteed * hours;
        sums.cost += used * hours * (double)MAX(0, pool->config->price_per_gpu_hour) / 1e6;
        g_hash_table_replace(meter->sums, key, g_memdup2(&sums, sizeof sums));
    }
}

static void pass(Meter *meter, Time until)
{
    const Time *edges = (const Time *)(void *)meter->edges->data;
    fleet_refresh(meter->fleet, NULL);
    for (guint step = 0; step < STEPS; step++) {
        Time overlap = MIN(until, edges[step + 1]) - MAX(meter->time, edges[step]);
        FOR_EACH_NODE (node, fleet_pools(meter->fleet))
            if (overlap > 0)
                add_pool(meter, g_tree_node_value(node), step, (double)overlap / HOUR);
    }
    for (int end = 0; end <= STEPS; end += STEPS)
        if (meter->time < edges[end] && edges[end] <= until)
            meter->crossings += g_tree_nnodes(fleet_objects(meter->fleet, KIND_ALLOCATION)) > 0;
    meter->time = until;
}

static void commit(World *world, Meter *meter)
{
    const GArray *changes = world->transaction.changes;
    g_autoptr(GArray) rates = changes->len ? rate_changes(meter->fleet, world->fleet, changes) : NULL;
    cr_assert(changes->len == 0 || store_commit(store, &head, changes, rates, (WaitCallback){0}, NULL));
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        if (change->time > meter->time)
            pass(meter, change->time);
        fleet_apply(meter->fleet, change);
    }
    fleet_refresh(meter->fleet, NULL);
    world_forget(world);
}

static void change_price(Simulation *simulation)
{
    World *world = simulation->world;
    NodePool *pool =
        object_copy(g_tree_node_value(g_tree_node_first(fleet_objects(world->fleet, KIND_NODE_POOL))));
    pool->price_per_gpu_hour = g_rand_int_range(simulation->random, 0, 9000000);
    transaction_put(&world->transaction, pool);
    fleet_refresh(world->fleet, NULL);
}

static void expect_near(double reported, double summed, const char *what, const char *key)
{
    cr_assert(fabs(reported - summed) < 1e-5 + summed * 1e-8, "%s of %s is %f, not %f", what, key, reported,
              summed);
}

static void check_report(World *world, Meter *meter)
{
    View *view = view_new(fleet_copy(world->fleet), &head);
    view_publish(view, world->transaction.changes, &head, g_get_monotonic_time());
    int days = 0;
    for (bool summed = true; summed && days < meter->days_to_sum; days += summed)
        cr_assert(reporting_sum_day(view, store, &summed, NULL));
    cr_assert_eq(days, meter->days_to_sum);
    const ReportSpec spec = {
        {meter->edges, {[BY_TEAM] = true, [BY_POOL] = true}, .now = world->transaction.now}};
    g_autoptr(UsageReport) report = reporting_make(view, store, &spec, &(int64_t){0}, NULL);
    view_free(view);
    const GPtrArray *rows = report_rows(report);
    double borrowed = 0;
    FOR_EACH_POINTER (const ReportRow, row, rows) {
        g_autofree char *key =
            g_strdup_printf("%u %s %s", row->step, row->values[BY_TEAM], row->values[BY_POOL]);
        const Sums *found = g_hash_table_lookup(meter->sums, key);
        Sums sums = found ? *found : (Sums){0};
        expect_near(row->gpu_hours, sums.used, "the use", key);
        expect_near(row->borrowed_gpu_hours, sums.borrowed, "the borrowing", key);
        expect_near(row->guaranteed_gpu_hours, sums.guaranteed, "the guarantee", key);
        expect_near(row->cost, sums.cost, "the cost", key);
        borrowed += sums.borrowed;
        g_hash_table_remove(meter->sums, key);
    }
    cr_assert_eq(g_hash_table_size(meter->sums), 0);
    cr_assert_gt(borrowed, 100);
}

static void check_a_month(int days_to_sum)
{
    g_autoptr(Simulation) simulation = simulation_new(3);
    World *world = simulation->world;
    g_autoptr(Fleet) fleet = fleet_new(demand_queue_entries);
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Time));
    g_autoptr(GHashTable) sums = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    /* In 2023, so that its days are over. */
    Time start = world->transaction.now = 19700 * DAY + 5 * HOUR;
    for (guint i = 0; i < world->transaction.changes->len; i++)
        g_array_index(world->transaction.changes, Change, i).time = start;
    for (int step = 0; step <= STEPS; step++)
        g_array_append_vals(
            edges, &(Time){start / DAY * DAY + (2 + step * STEP_DAYS) * DAY + (step % STEPS ? 0 : 1234567)},
            1);
    Meter meter = {fleet, start, edges, sums, days_to_sum};
    commit(world, &meter);
    while (world->transaction.now < start + 32 * DAY) {
        simulation_step(simulation);
        commit(world, &meter);
        if (simulation->step % 5 == 0)
            world_pass(world, g_rand_int_range(simulation->random, 1, 4 * HOUR));
        if (simulation->step % 50 == 0)
            change_price(simulation);
        commit(world, &meter);
    }
    pass(&meter, world->transaction.now);
    cr_assert(meter.crossings == 2 && meter.recharged > 0);
    cr_assert(store_trim(store, &(Retention){0, 0, 100000}, g_get_real_time() / 1000, &(bool){false}, NULL));
    check_report(world, &meter);
}

Test(usage, a_simulated_month_adds_up_even_once_the_log_is_trimmed)
{
    check_a_month(0);
}

Test(usage, it_is_the_same_from_the_sums_of_its_days)
{
    check_a_month(24);
}

Test(usage_now, borrowed_is_lent_plus_unassigned_plus_overcommitted)
{
    int64_t seen[3] = {0};
    for (guint32 seed = 1; seed < LARGE_SEEDS; seed++) {
        g_autoptr(Simulation) simulation = simulation_new(seed);
        while (simulation->step < 250) {
            simulation_step(simulation);
            FOR_EACH_NODE (node, fleet_pools(simulation->world->fleet)) {
                const Pool *pool = g_tree_node_value(node);
                g_autofree AccountUsage *usage = usage_measure(pool);
                AccountUsage totals = usage_totals(pool, usage);
                const Units *sources[] = {&totals.lent, &totals.unassigned_used,
                                          &usage[pool->ledger.root->index].borrowed};
                for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
                    Units taken = units_times(*sources[i], -1);
                    units_add(&totals.borrowed, &taken);
                    seen[i] += sources[i]->of[GPU] > 0;
                }
                cr_assert_eq(units_present(&totals.borrowed), 0, "seed %u, step %lu", seed, simulation->step);
            }
        }
    }
    cr_assert(seen[0] > 100 && seen[1] > 100 && seen[2] > 0);
}
