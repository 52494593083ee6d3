#include "document.h"
#include "json_out.h"
#include "routes.h"

#include <pthread.h>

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
    g_autofree char *cause = control_database_error(control);
    if (!cause && control_may_be_stale(control))
        cause = g_strdup("the database has not answered for some seconds");
    if (cause && (!stale_will_do || control_is_outdated(control))) {
        g_autofree char *valid = g_utf8_make_valid(cause, -1);
        return response_error(MHD_HTTP_SERVICE_UNAVAILABLE, "writes cannot be made, since %s", valid);
    }
    g_auto(Reading) reading = request_read(request);
    Response *response = get_health(request);
    out_flag(response_reopen(response), "leader", control_leads_since(control) != 0);
    out_integer(response->body, "revision", fleet_revision(reading.fleet));
    out_end_object(response->body);
    return request_stamp(request, response, reading.fleet);
}

static char *openapi_json;

static void convert_openapi(void)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    json_auto_t *document =
        document_parse(OPENAPI_FILES[0], strlen(OPENAPI_FILES[0]), SYNTAX_YAML, &problems);
    openapi_json = json_dumps(document, JSON_COMPACT);
}

Response *get_openapi(Request *request)
{
    static const char *const HEADERS[] = {MHD_HTTP_HEADER_VARY, MHD_HTTP_HEADER_ACCEPT, NULL};
    const char *accept = request_header(request, MHD_HTTP_HEADER_ACCEPT);
    bool as_json = g_strcmp0(accept, "application/json") == 0;
    Response *response = response_empty(MHD_HTTP_OK);
    response->headers = HEADERS;
    response->content_type = as_json ? "application/json" : "application/yaml";
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (as_json)
        pthread_once(&once, convert_openapi);
    response_set_static(response, as_json ? openapi_json : OPENAPI_FILES[0]);
    return response;
}
