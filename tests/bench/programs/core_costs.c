/* What the queue and the search for victims cost in the core, with 1,000 teams and 50,000 allocations held.
 */
#include "queue.h"
#include "reason.h"
#include "world.h"

#define TEAMS 1000
#define HELD 50000
#define ROUNDS 9
#define OPERATIONS 1000

/* Ten groups of ten groups of ten teams, each team in one of the pools. Half the teams borrow all that the
 * other half leave idle, so that every pool is full. */
static World *busy_world(int pools, GRand *random)
{
    World *world = world_new();
    g_autoptr(GString) text = g_string_new("[");
    for (int pool = 0; pool < pools; pool++)
        g_string_append_printf(text, "{kind: NodePool, name: p%d, acceleratorSpec: node},", pool);
    for (int span = 100; span >= 1; span /= 10) {
        for (int first = 0; first < TEAMS; first += span) {
            g_string_append_printf(
                text, "{kind: TeamQuota, name: q%d-%d, resourceSharingConfig: {borrowLimit: 200}, ", span,
                first / span);
            if (span < 100)
                g_string_append_printf(text, "parent: q%d-%d, ", span * 10, first / span / 10);
            g_string_append(text, "resources: {");
            for (int pool = 0; pool < pools; pool++) {
                int teams = 0;
                for (int team = first; team < first + span; team++)
                    teams += team / 2 % pools == pool;
                if (teams > 0)
                    g_string_append_printf(text, "p%d: {gpu: %d},", pool, teams * 100);
            }
            g_string_append(text, "}},");
        }
    }
    world_apply(world, "%s]", text->str);
    for (int i = 0; i < HELD; i++) {
        int team = i % (TEAMS / 2) * 2 + (i / (TEAMS / 2) % 5 == 0);
        static const int SIZES[] = {1, 1, 2, 4};
        g_autoptr(Allocation) request =
            world_request(world, "name: held-%d, team: q1-%d, resources: {gpu: %d}, priority: %d", i, team,
                          SIZES[i / (TEAMS / 2) % 4], g_rand_int_range(random, 0, 3) * 10);
        g_assert(world_submit(world, request)->status.state == STATE_ADMITTED);
        world_forget(world);
    }
    return world;
}

static void add_waiter(World *world, GRand *random, int gpus)
{
    static int serial;
    int borrower = g_rand_int_range(random, 0, TEAMS / 2) * 2;
    g_autoptr(Allocation) request =
        world_request(world, "name: waiter-%d, team: q1-%d, resources: {gpu: %d}", serial++, borrower, gpus);
    g_assert(world_submit(world, request)->status.state == STATE_PENDING);
}

static World *waiting_world(int pools, int waiters)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    World *world = busy_world(pools, random);
    for (int i = 0; i < waiters; i++)
        add_waiter(world, random, 1 << i % 4);
    return world;
}

/* Microseconds for a release that admits exactly one waiter. Each is undone, so that the queue stays as it
 * was. */
static double time_releases(World *world, GRand *random)
{
    gint64 total = 0;
    for (int timed = 0; timed < OPERATIONS;) {
        g_autofree char *name = g_strdup_printf("held-%d", g_rand_int_range(random, 0, HELD));
        world_forget(world);
        gint64 began = g_get_monotonic_time();
        world_release(world, name);
        gint64 took = g_get_monotonic_time() - began;
        if (world->transaction.changes->len == 2) {
            total += took;
            timed++;
        }
        transaction_undo(&world->transaction, 0);
        schedule(&world->transaction);
    }
    return (double)total / OPERATIONS;
}

static GPtrArray *requests_that(World *world, GRand *random, Outcome outcome)
{
    GPtrArray *requests = g_ptr_array_new_with_free_func(object_unref);
    while (requests->len < OPERATIONS) {
        int team = g_rand_int_range(random, 0, TEAMS);
        g_autoptr(Allocation) request = world_request(world, "team: q1-%d, resources: {gpu: %d}", team,
                                                      1 << g_rand_int_range(random, 0, 5));
        g_auto(Decision) decision = decide(world->fleet, request, world->transaction.now);
        if (decision.outcome == outcome)
            g_ptr_array_add(requests, g_steal_pointer(&request));
    }
    return requests;
}

/* Microseconds to decide and give the reason. */
static double time_evaluations(World *world, const GPtrArray *requests)
{
    const int repeats = 10;
    gint64 began = g_get_monotonic_time();
    for (int i = 0; i < repeats; i++) {
        FOR_EACH_POINTER (const Allocation, request, requests) {
            g_auto(Decision) decision = decide(world->fleet, request, world->transaction.now);
            decision_reason(&decision, g_string_truncate(world->text, 0));
        }
    }
    return (double)(g_get_monotonic_time() - began) / requests->len / repeats;
}

static int compare_doubles(const void *left, const void *right)
{
    return COMPARE(*(const double *)left, *(const double *)right);
}

static double median(double *values)
{
    qsort(values, ROUNDS, sizeof *values, compare_doubles);
    return values[ROUNDS / 2];
}

static void report(const char *what, double *times, const char *beside, double *baselines)
{
    double ratios[ROUNDS];
    for (int i = 0; i < ROUNDS; i++)
        ratios[i] = times[i] / baselines[i];
    double ratio = median(ratios);
    g_print("  %s %.1f us, %s %.2f us: ratio %.1f (%.1f to %.1f)\n", what, median(times), beside,
            median(baselines), ratio, ratios[0], ratios[ROUNDS - 1]);
}

static void measure(int pools)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(World) few = waiting_world(pools, 100);
    g_autoptr(World) many = waiting_world(pools, 10000);
    g_autoptr(World) roomy = busy_world(pools, random);
    for (int pool = 0; pool < pools; pool++)
        world_apply(roomy, "{kind: NodePool, name: p%d, acceleratorSpec: node, capacity: {gpu: 200000}}",
                    pool);
    g_autoptr(GPtrArray) plain = requests_that(roomy, random, OUTCOME_ADMIT);
    g_autoptr(GPtrArray) evicting = requests_that(many, random, OUTCOME_PREEMPT);

    double times[4][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        times[0][round] = time_releases(many, random);
        times[1][round] = time_releases(few, random);
        times[2][round] = time_evaluations(many, evicting);
        times[3][round] = time_evaluations(roomy, plain);
    }
    g_print("teams spread over %d pool%s\n", pools, pools == 1 ? "" : "s");
    report("release with 10,000 waiting", times[0], "with 100", times[1]);
    report("evaluation with victims", times[2], "plain", times[3]);
}

int main(void)
{
    measure(20);
    measure(1);
    return 0;
}
