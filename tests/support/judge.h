/* Holds what the core did to the manual, by the model. Each of these aborts if a rule is broken. */
#pragma once

#include "fleet_model.h"
#include "simulation.h"

/* Judges the transaction's changes from `mark` on, each in the fleet that it was made in, and applies them to
 * the model. */
void judge_changes(Simulation *simulation, Model *model, guint mark);

/* A request that was turned away by the fleet that the model has. */
void judge_refusal(Simulation *simulation, Model *model, const Allocation *request);

/* The fleet once scheduling has ended: nothing in it may be waiting for the core. */
void judge_state(Simulation *simulation, Model *model);
