#include "simulation.h"

#include <criterion/criterion.h>

#define SEEDS 40
#define STEPS 250

Test(simulation, the_invariants_hold_through_random_events)
{
    Tally total = {0};
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(Simulation) simulation = simulation_new(seed);
        while (simulation->step < STEPS)
            simulation_step(simulation);
        simulation_wind_down(simulation);
        tally_add(&total, &simulation->tally);
    }
    /* A run in which little happened would prove little. */
    cr_assert_gt(total.admissions, 1000);
    cr_assert_gt(total.preemptions, 100);
    cr_assert_gt(total.evictions, 100);
    cr_assert_gt(total.spared, 5);
    cr_assert_gt(total.placed, 200);
    cr_assert_gt(total.expiries, 100);
    cr_assert_gt(total.from_queue, 200);
    cr_assert_gt(total.refused_edits, 50);
}
