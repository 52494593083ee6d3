/* What must always hold. Loads are added up here from the allocations themselves, not taken from the ledger.
 */
#pragma once

#include "simulation.h"

/* Victims are lawful, enough, and none can be spared. */
void check_decision(Simulation *simulation, const Decision *decision);

/* Replays the last step on `before`: each admission was within capacity and every limit, each eviction was
 * lawful, and the result is the live fleet. */
void check_changes(Simulation *simulation, Fleet *before);

/* No waiter could be admitted or could preempt, and nothing is overdue. */
void check_settled(Simulation *simulation);
void check_nothing_overlooked(Simulation *simulation);
void check_policy_versions(Simulation *simulation);

/* While capacity covers the guarantees, each team can have the rest of its own. */
void check_guarantees(Simulation *simulation);

/* Usage is what is really held, and only idle quota that somebody borrows is lent. */
void check_usage(Simulation *simulation);
