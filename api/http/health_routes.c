#include "json_out.h"
#include "routes.h"

extern const char *const OPENAPI_FILES[];

Response *get_health(G_GNUC_UNUSED Request *request)
{
    Response *response = response_json(MHD_HTTP_OK);
    g_string_append(response->body, "{\"status\":\"ok\",\"version\":\"" ALLOT_VERSION "\"}");
    return response;
}

Response *get_readiness(Request *request)
{
    Control *control = request->services->control;
    bool stale_will_do = request_flag(request, "stale", false);
    if (problems_any(&request->problems))
        return response_problems(&request->problems);
    if (request->draining)
        return response_error(MHD_HTTP_SERVICE_UNAVAILABLE, "the server is draining, and will stop");
    g_autofree char *trouble = control_trouble(control);
    if (!trouble && control_may_be_stale(control))
        trouble = g_strdup("the database has not answered for some seconds");
    if (trouble && !stale_will_do) {
        g_autofree char *valid = g_utf8_make_valid(trouble, -1);
        return response_error(MHD_HTTP_SERVICE_UNAVAILABLE, "writes cannot be made, since %s", valid);
    }
    g_auto(Reading) reading = request_read(request);
    Response *response = get_health(request);
    out_flag(response_reopen(response), "leader", control_leads_since(control) != 0);
    out_integer(response->body, "revision", fleet_revision(reading.fleet));
    out_end_object(response->body);
    return request_stamp(request, response, reading.fleet);
}

Response *get_openapi(G_GNUC_UNUSED Request *request)
{
    Response *response = response_empty(MHD_HTTP_OK);
    response->content_type = "application/yaml";
    response->body = g_string_new(OPENAPI_FILES[0]);
    return response;
}
