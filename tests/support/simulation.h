/* A seeded run of random events against the core, which checks the invariants after each one. */
#pragma once

#include "world.h"

typedef struct {
    guint64 admissions;
    guint64 preemptions; /* decisions that named victims */
    guint64 evictions;
    guint64 spared;
    guint64 placed;
    guint64 expiries;
    guint64 from_queue;
    guint64 refused_edits;
} Tally;

typedef struct {
    World *world;
    GRand *random;
    guint32 seed;
    guint64 step;
    int quotas;
    Tally tally;
} Simulation;

/* Builds a random tree over two pools. */
Simulation *simulation_new(guint32 seed);
void simulation_free(Simulation *simulation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Simulation, simulation_free)

/* One event, whose changes stay in the world's transaction until the next. Aborts, giving the seed and the
 * step, if an invariant does not hold. */
void simulation_step(Simulation *simulation);

/* Lets time run on with no arrivals, and aborts in the same way unless the evictions die out. */
void simulation_wind_down(Simulation *simulation);

void tally_add(Tally *total, const Tally *more);

/* Aborts in the same way unless `holds`. */
void simulation_require(const Simulation *simulation, bool holds, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
