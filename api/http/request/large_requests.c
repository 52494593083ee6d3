#include "large_requests.h"

#include "bounds.h"
#include "document.h"
#include "request_handle.h"
#include "request_query.h"
#include "request_write.h"

#define LARGE_MESSAGE_VALUES 2000
#define PAUSE_PER_WORK 3
#define USUAL_COMMIT (50 * 1000L)
#define LONGEST_PAUSE (2L * G_USEC_PER_SEC)

static _Thread_local bool is_working;
static _Thread_local bool has_pending_write;

bool working_on_large_request(void)
{
    return is_working;
}

void large_request_write_soon(void)
{
    has_pending_write = true;
}

bool request_is_large(const Request *request)
{
    if (request->is_read)
        return false;
    /* A few aliases can stand for a large document. */
    if (request->received > LARGE_MESSAGE_BYTES || request_has_yaml(request) ||
        (request->body && json_exceeds_values(request->body->str, request->body->len, LARGE_MESSAGE_VALUES)))
        return true;
    if (!request->name || request->kind == KIND_COUNT)
        return false;
    g_auto(Reading) reading = request_read(request);
    const Object *subject = fleet_get(reading.fleet, request->kind, request->name);
    return subject && subject->bytes > LARGE_MESSAGE_BYTES;
}

/* The answer to a write cannot be refused afterwards. So a write is refused beforehand, but only for its own
 * caller's unread answers: another's must not keep a lease from being renewed. */
static Response *refuse_beforehand(const Request *request)
{
    Budget *answers = request->services->answers;
    bool has_room = request->is_read
                        ? budget_has_room(answers, request_caller(request))
                        : request->is_delete || budget_has_share(answers, request_caller(request));
    return has_room ? refuse_abandoned(request) : refuse_unsent();
}

static void work_on(Request *request)
{
    has_pending_write = false;
    if (!request->response)
        request->response = refuse_beforehand(request);
    if (!request->response && !request_handle(request) &&
        !(has_pending_write && request_write_and_wait(request)))
        return;
    request_charge_answer(request);
    response_complete(request->response);
    json_decref(g_steal_pointer(&request->document));
}

static gint64 thread_cpu_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

static void run_large(G_GNUC_UNUSED Store *store, void *data)
{
    Request *request = data;
    gint64 began_at = g_get_monotonic_time();
    gint64 cpu_before = thread_cpu_time();
    unsigned long long others = metrics.small_requests;
    is_working = true;
    work_on(request);
    is_working = false;
    held_requests_resume(request->held_requests, &request->suspension);
    /* Waiting for an ordinary commit is no work. */
    gint64 worked = MAX(thread_cpu_time() - cpu_before, g_get_monotonic_time() - began_at - USUAL_COMMIT);
    if (metrics.small_requests != others)
        g_usleep((gulong)MIN(PAUSE_PER_WORK * worked, LONGEST_PAUSE));
}

Response *request_continue_as_large(Request *request)
{
    return request_submit(request, JOB_LARGE_REQUEST, run_large);
}
