/* Checks of the core against itself: what it keeps up to date must be what it would work out afresh. */
#pragma once

#include "fleet_model.h"
#include "simulation.h"

/* A fleet that is rebuilt from the stored objects is the same, and scheduling it finds nothing to do. */
void check_rebuilt_fleet(Simulation *simulation, Model *model, bool compare_indexes);
/* A version that was remembered in an earlier step is still that of the policy. */
void check_policy_versions(Simulation *simulation);
void check_usage(Simulation *simulation, Model *model);
