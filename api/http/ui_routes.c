#include "routes.h"

Response *get_ui(Request *request)
{
    return response_error(MHD_HTTP_NOT_FOUND, "there is no page at %.200s", request->path);
}
