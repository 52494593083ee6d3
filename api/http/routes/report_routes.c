#include "bounds.h"
#include "json_out.h"
#include "report_codec.h"
#include "report_query.h"
#include "request_query.h"
#include "routes.h"

static Response *make_report(Request *request, Store *store)
{
    g_auto(ReportQuery) query = report_query_read(request, clock_now());
    if (problems_any(&request->problems))
        return response_problems(&request->problems);
    const ReportPlan *plan = &query.spec.plan;
    int64_t revision = 0;
    g_autoptr(UsageReport) report =
        reporting_make(control_view(request->services->control), store, &query.spec, &revision, NULL);
    if (!report)
        return response_unavailable();
    const GPtrArray *rows = report_rows(report);
    if (!rows)
        return response_error(
            MHD_HTTP_BAD_REQUEST,
            "the report has more than %d rows or %ld MiB of names; give a longer ?step=, group by less, or "
            "choose a team or a pool",
            MAX_REPORT_ROWS, MAX_REPORT_TEXT_BYTES >> 20);

    Response *response = response_json(MHD_HTTP_OK);
    response->revision = revision;
    response->stale = request_may_be_stale(request);
    if (query.as_csv) {
        response->content_type = "text/csv; charset=utf-8";
        report_encode_csv(response->body, plan, rows);
        return response;
    }
    out_object(response->body, NULL);
    out_array(response->body, "items");
    report_encode_json(response->body, plan, rows);
    out_end_array(response->body);
    out_time(response->body, "from", g_array_index(plan->edges, Time, 0));
    out_time(response->body, "to", g_array_index(plan->edges, Time, plan->edges->len - 1));
    out_time(response->body, "asOf", plan->now);
    out_integer(response->body, "revision", revision);
    out_end_object(response->body);
    return response;
}

Response *get_usage_history(Request *request)
{
    return request_report(request, make_report);
}
