/* Usage over time: what has ended comes from the database, and what still runs from the fleet, both as of one
 * revision. */
#include "bounds.h"
#include "json_out.h"
#include "pool.h"
#include "report_codec.h"
#include "report_query.h"
#include "routes.h"

/* The sets are of names; NULL lets any pass. */
typedef struct {
    GHashTable *teams;
    GHashTable *pools;
    GPtrArray *running; /* Allocation */
    int64_t revision;
} Scope;

static void scope_clear(Scope *scope)
{
    g_clear_pointer(&scope->teams, g_hash_table_unref);
    g_clear_pointer(&scope->pools, g_hash_table_unref);
    g_ptr_array_unref(scope->running);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scope, scope_clear)

static GHashTable *names_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* With the name itself, which may be of a team that has since been deleted. */
static GHashTable *teams_below(const Fleet *fleet, const char *top)
{
    GHashTable *teams = names_new();
    g_hash_table_add(teams, g_strdup(top));
    FOR_EACH_NODE (node, fleet_objects(fleet, KIND_TEAM_QUOTA))
        for (const TeamQuota *quota = g_tree_node_value(node); quota;
             quota = fleet_get(fleet, KIND_TEAM_QUOTA, quota->parent))
            if (g_str_equal(quota->meta.name, top))
                g_hash_table_add(teams, g_strdup(g_tree_node_key(node)));
    return teams;
}

static Scope scope_read(const Request *request)
{
    const char *team = request_parameter(request, "team");
    const char *only_pool = request_parameter(request, "nodePool");
    const char *cluster = request_parameter(request, "cluster");
    g_auto(Reading) reading = request_read(request);
    Scope scope = {team ? teams_below(reading.fleet, team) : NULL, only_pool || cluster ? names_new() : NULL,
                   g_ptr_array_new_with_free_func(object_unref), fleet_revision(reading.fleet)};
    if (only_pool && !cluster)
        g_hash_table_add(scope.pools, g_strdup(only_pool));
    FOR_EACH_NODE (node, fleet_pools(reading.fleet)) {
        const Pool *pool = g_tree_node_value(node);
        if ((only_pool && !g_str_equal(only_pool, pool->name)) ||
            (cluster && !g_str_equal(cluster, pool->config->cluster)))
            continue;
        if (scope.pools)
            g_hash_table_add(scope.pools, g_strdup(pool->name));
        FOR_EACH_NODE (booking, pool->bookings)
            g_ptr_array_add(scope.running, object_ref(g_tree_node_value(booking)));
    }
    return scope;
}

static char *as_lines(GHashTable *names)
{
    g_autofree char **all = names ? (char **)g_hash_table_get_keys_as_array(names, NULL) : NULL;
    return all ? g_strjoinv("\n", all) : NULL;
}

static void add_running(UsageReport *report, const Scope *scope, const ReportQuery *query)
{
    FOR_EACH_POINTER (const Allocation, allocation, scope->running) {
        Stretch stretch;
        if (!stretch_so_far(allocation, query->plan.now, &stretch) ||
            (scope->teams && !g_hash_table_contains(scope->teams, stretch.team)))
            continue;
        const Pair *label = query->label ? MAP_FIND(allocation->meta.labels, query->label) : NULL;
        stretch.label = label && label->value && *label->value ? label->value : NULL;
        report_add_stretch(report, &stretch);
    }
}

static Response *make_report(Request *request, Store *store)
{
    g_auto(Scope) scope = scope_read(request);
    g_auto(ReportQuery) query = report_query_read(request, control_now());
    const ReportPlan *plan = &query.plan;
    g_autofree char *teams = as_lines(scope.teams);
    g_autofree char *pools = as_lines(scope.pools);
    const UsageQuery stored = {g_array_index(plan->edges, Time, 0),
                               g_array_index(plan->edges, Time, plan->edges->len - 1),
                               scope.revision,
                               teams,
                               pools,
                               plan->by[BY_USER] || plan->only_user,
                               query.label};
    if (problems_any(&request->problems))
        return response_problems(&request->problems);
    g_autoptr(UsageReport) report = report_new(plan);
    if (!store_read_usage(store, &stored, report, NULL))
        return response_unavailable();
    add_running(report, &scope, &query);
    const GPtrArray *rows = report_rows(report);
    if (!rows)
        return response_error(MHD_HTTP_BAD_REQUEST,
                              "the report has more than %d rows; give a longer ?step=, group by less, or "
                              "choose a team or a pool",
                              MAX_REPORT_ROWS);

    Response *response = response_json(MHD_HTTP_OK);
    response->revision = scope.revision;
    if (query.as_csv) {
        response->content_type = "text/csv; charset=utf-8";
        report_encode_csv(response->body, plan, rows);
        return response;
    }
    out_object(response->body, NULL);
    out_array(response->body, "items");
    report_encode_json(response->body, plan, rows);
    out_end_array(response->body);
    out_time(response->body, "from", stored.from);
    out_time(response->body, "to", stored.to);
    out_integer(response->body, "revision", scope.revision);
    out_end_object(response->body);
    return response;
}

Response *get_usage_history(Request *request)
{
    g_auto(ReportQuery) query = report_query_read(request, control_now());
    return problems_any(&request->problems) ? response_problems(&request->problems)
                                            : request_report(request, make_report);
}
