#include "draft_team.h"

#include "scalar.h"

static const char *cluster_elsewhere(const Draft *draft, AmountsByPool by_pool)
{
    FOR_EACH (entry, by_pool) {
        const NodePool *pool = fleet_get(draft->fleet, KIND_NODE_POOL, entry->pool);
        if (!g_str_equal(pool->cluster, draft->cluster))
            return pool->cluster;
    }
    return NULL;
}

bool draft_team(Draft *draft, const char *original, Part source, DraftTeam *team)
{
    json_t *document = draft_define(draft, KIND_TEAM_QUOTA, original, source);
    if (!document)
        return false;
    const char *name = member_text(document, "name");
    const TeamQuota *stored = fleet_get(draft->fleet, KIND_TEAM_QUOTA, name);
    *team = (DraftTeam){.document = document, .name = name, .is_new = !stored};
    if (stored)
        team->other_cluster = cluster_elsewhere(draft, stored->resources);
    if (stored && !team->other_cluster)
        team->other_cluster = cluster_elsewhere(draft, stored->lending.absolute_borrow_limits);
    return true;
}

void draft_team_set(const DraftTeam *team, json_t *holder, const char *field, json_t *value, Part source)
{
    json_auto_t *wanted = value;
    const json_t *present = json_object_get(holder, field);
    if (!team->other_cluster) {
        json_object_set(holder, field, wanted);
    } else if (!json_equal(present, wanted)) {
        g_autofree char *kept = scalar_describe(present);
        g_autofree char *said = scalar_describe(wanted);
        part_warn(source, "%s also has quota in cluster %s, so its %s stays %s, though the file says %s",
                  team->name, team->other_cluster, field, kept, said);
    }
}
