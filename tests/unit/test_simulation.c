#include "simulation.h"

#include <criterion/criterion.h>

static void run(guint32 seed, guint64 steps, Tally *total)
{
    g_autoptr(Simulation) simulation = simulation_new(seed);
    while (simulation->step < steps)
        simulation_step(simulation);
    simulation_wind_down(simulation);
    tally_add(total, &simulation->tally);
}

/* A run in which little happened would prove little. */
static void expect_often(const Tally *total, Counter counter)
{
    cr_expect_geq(total->of[counter], 5, "there were only %lu %s", total->of[counter],
                  COUNTER_NAMES[counter]);
}

Test(simulation, small_fleets_keep_to_the_manual_whatever_callers_do)
{
    Tally total = {0};
    for (guint32 seed = 1; seed <= 30; seed++)
        if (seed % LARGE_SEEDS != 0)
            run(seed, 300, &total);
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        if (counter != AMONG_MANY && counter != BY_NODE)
            expect_often(&total, counter);
}

Test(simulation, so_do_fleets_with_too_many_candidates_to_try_every_set_of_victims)
{
    Tally total = {0};
    for (guint32 seed = LARGE_SEEDS; seed <= 5 * LARGE_SEEDS; seed += LARGE_SEEDS)
        run(seed, 200, &total);
    expect_often(&total, AMONG_MANY);
    expect_often(&total, BY_NODE);
}
