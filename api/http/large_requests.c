#include "large_requests.h"

#include "bounds.h"

#define REST_PER_WORK 3
#define LONGEST_REST (2L * G_USEC_PER_SEC)

static _Thread_local bool is_working;
static _Thread_local bool owes_write;

bool working_on_large_request(void)
{
    return is_working;
}

void large_request_write_soon(void)
{
    owes_write = true;
}

bool request_is_large(const Request *request)
{
    if (request->ignores_body)
        return false;
    /* A few aliases can stand for a large document. */
    if (request->received > LARGE_MESSAGE_BYTES || request_has_yaml(request))
        return true;
    if (!request->name || request->kind == KIND_COUNT)
        return false;
    g_auto(Reading) reading = request_read(request);
    const Object *subject = fleet_get(reading.fleet, request->kind, request->name);
    return subject && subject->bytes > LARGE_MESSAGE_BYTES;
}

static void work_on(Request *request)
{
    bool may_refuse = !request->response || !request->response->is_final;
    if (may_refuse && !request_has_room_for(request, SIZE_MAX)) {
        g_clear_pointer(&request->response, response_free);
        request->response = refuse_unsent();
    }
    owes_write = false;
    if (!request->response && !request_handle(request) && !(owes_write && request_write_and_wait(request)))
        return;
    response_complete(request->response);
    /* Counted at once, or the caller's next request could find room that this one has taken. */
    budget_take(request->services->answers, request_caller(request), response_bytes(request->response),
                &request->answer_charge);
    json_decref(g_steal_pointer(&request->document));
}

static void run_large(G_GNUC_UNUSED Store *store, void *data)
{
    Request *request = data;
    gint64 began_at = g_get_monotonic_time();
    unsigned long long others = meters.small_requests;
    is_working = true;
    work_on(request);
    is_working = false;
    holds_resume(request->holds, &request->suspension);
    if (meters.small_requests != others)
        g_usleep((gulong)MIN(REST_PER_WORK * (g_get_monotonic_time() - began_at), LONGEST_REST));
}

Response *request_continue_as_large(Request *request)
{
    return request_submit(request, LANE_LARGE, run_large);
}
