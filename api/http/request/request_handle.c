#include "request_handle.h"

#include "caller.h"

bool request_handle(Request *request)
{
    if (request->handled && request->principal.name) {
        g_auto(Reading) reading = request_read(request);
        if ((request->response = caller_recheck(request, reading.fleet)))
            return true;
    }
    request->handled = true;
    Response *response = request->handler(request);
    if (!response)
        return false;
    if (request->response)
        response_free(response);
    else
        request->response = response;
    return true;
}
