#include "object_answer.h"
#include "policy_codec.h"
#include "routes.h"

Response *get_policy(Request *request)
{
    bool with_teams = request_flag(request, "teams", true);
    if (problems_any(&request->problems))
        return response_problems(&request->problems);

    g_auto(Reading) reading = request_read(request);
    Policy policy;
    if (!policy_resolve(reading.fleet, request->kind, request->name, &policy))
        return refuse_missing(request, reading.fleet);
    g_auto(PolicyText) text = policy_render(request->services->policies, &policy, with_teams);

    bool unchanged = etag_listed(request_header(request, MHD_HTTP_HEADER_IF_NONE_MATCH), text.version);
    const Topic topics[] = {{KIND_NODE_POOL, policy.pool->name}, {KIND_NODE, request->name}};
    if (unchanged && request_await(request, topics, policy.node ? 2 : 1))
        return NULL;

    Response *response = response_empty(unchanged ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK);
    response->etag = g_strconcat("\"", text.version, "\"", NULL);
    if (!unchanged) {
        response->content_type = "application/json";
        response->body = g_steal_pointer(&text.head);
        response->tail = g_steal_pointer(&text.tail);
    }
    return request_stamp(request, response, reading.fleet);
}
