#include "cors.h"

const char *cors_allowed_origin(const Request *request, const char *const *origins)
{
    const char *origin = origins ? request_header(request, MHD_HTTP_HEADER_ORIGIN) : NULL;
    for (; origin && *origins; origins++)
        if (g_str_equal(*origins, "*") || g_ascii_strcasecmp(*origins, origin) == 0)
            return origin;
    return NULL;
}

Response *cors_preflight(const Request *request, const char *method, const char *const *origins)
{
    static const char *const HEADERS[] = {"Access-Control-Allow-Methods",
                                          "GET, POST, PUT, PATCH, DELETE",
                                          "Access-Control-Allow-Headers",
                                          "Authorization, *",
                                          "Access-Control-Max-Age",
                                          "3600",
                                          NULL};
    if (!g_str_equal(method, MHD_HTTP_METHOD_OPTIONS) ||
        !request_header(request, "Access-Control-Request-Method"))
        return NULL;
    if (!cors_allowed_origin(request, origins))
        return response_error(MHD_HTTP_FORBIDDEN,
                              "pages of this origin may not call the API; see --cors-origin");
    Response *response = response_empty(MHD_HTTP_NO_CONTENT);
    response->headers = HEADERS;
    return response;
}
