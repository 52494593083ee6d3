/* A team quota in a draft. One quota spans clusters, and an import speaks for only one of them. */
#pragma once

#include "draft.h"

typedef struct {
    json_t *document;
    const char *name;
    bool is_new;
    const char *other_cluster; /* one where the team has quota too, or NULL */
} DraftTeam;

/* Defines the team that the vendor calls `original`. False if it is refused. */
bool draft_team(Draft *draft, const char *original, Part source, DraftTeam *team);

/* Takes `value` and sets a field that holds in every cluster; `holder` is the team's document or an object in
 * it. If the team has quota in another cluster the field stays, with a warning where `value` differs. */
void draft_team_set(const DraftTeam *team, json_t *holder, const char *field, json_t *value, Part source);
