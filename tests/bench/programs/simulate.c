/* The simulation for as long as you like: simulate [STEPS [FIRST_SEED]]. A failure prints its seed. */
#include "simulation.h"

#define STEPS_PER_SEED 1000

int main(int argc, char **argv)
{
    guint64 steps = argc > 1 ? g_ascii_strtoull(argv[1], NULL, 10) : 1000000;
    guint32 seed = argc > 2 ? (guint32)g_ascii_strtoull(argv[2], NULL, 10) : 1;
    Tally total = {0};
    for (guint64 done = 0; done < steps; done += STEPS_PER_SEED) {
        g_autoptr(Simulation) simulation = simulation_new(seed++);
        while (simulation->step < STEPS_PER_SEED)
            simulation_step(simulation);
        simulation_wind_down(simulation);
        tally_add(&total, &simulation->tally);
    }
    g_print("%lu steps held\n", steps);
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        g_print("%10lu %s\n", total.of[counter], COUNTER_NAMES[counter]);
    return 0;
}
