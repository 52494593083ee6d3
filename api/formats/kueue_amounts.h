/* The guarantees and limits that queues and cohorts mean. An amount that already comes to what the file says
 * stays as it was written, so a percentage survives the import of its own export. */
#pragma once

#include "draft_team.h"
#include "kueue_file.h"

/* `defined` is a quota's name → its KueueObject, and their parents must have been set. A cohort's quota comes
 * on top of its members', whereas a group's includes theirs, so every group above a changed quota is added up
 * again. `root` is the cohort that stands for the cluster itself, or NULL. */
void kueue_set_guarantees(Draft *draft, GTree *defined, const KueueObject *root);

/* The guarantees must have been set. */
void kueue_set_limits(Draft *draft, const DraftTeam *team, const KueueObject *object, bool has_cohort);
