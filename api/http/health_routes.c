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
    if (!control_is_current(request->services->control))
        return response_error(MHD_HTTP_SERVICE_UNAVAILABLE,
                              "the database cannot be reached, so writes are refused");
    return get_health(request);
}

Response *get_openapi(G_GNUC_UNUSED Request *request)
{
    Response *response = response_empty(MHD_HTTP_OK);
    response->content_type = "application/yaml";
    response->body = g_string_new(OPENAPI_FILES[0]);
    return response;
}
