#include "request_query.h"

#include "bounds.h"

#include <poll.h>

Response *request_submit(Request *request, JobClass job_class, Job job)
{
    if (!held_requests_suspend(request->held_requests, &request->suspension))
        return refuse_stopping();
    workers_submit(control_workers(request->services->control, job_class), request_caller(request), job,
                   request);
    return NULL;
}

static int client_socket(const Request *request)
{
    return MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

Response *refuse_abandoned(const Request *request)
{
    /* A client that only shuts its sending side looks the same, and does so at once. */
    bool has_waited = g_get_monotonic_time() - request->arrived_at > G_USEC_PER_SEC;
    if (!request->is_read || !has_waited ||
        poll(&(struct pollfd){client_socket(request), POLLRDHUP, 0}, 1, 0) <= 0)
        return NULL;
    return response_error(MHD_HTTP_BAD_REQUEST, "the connection was closed before the request had its turn");
}

static void run_query(Store *store, void *data)
{
    Request *request = data;
    request->response = refuse_abandoned(request);
    if (request->response)
        request->deadline = 0; /* which ends a stream */
    else
        request->response = request->query_step(request, store);
    request_add_impact(request);
    held_requests_resume(request->held_requests, &request->suspension);
}

static void run_report(Store *store, void *data)
{
    store_serve_client(store, client_socket(data));
    run_query(store, data);
    store_serve_client(store, -1);
}

static Response *submit_query(Request *request, QueryStep step, JobClass job_class, Job job)
{
    request->query_step = step;
    return control_is_current(request->services->control) ? request_submit(request, job_class, job)
                                                          : response_unavailable();
}

Response *request_query(Request *request, QueryStep step)
{
    return submit_query(request, step, JOB_QUERY, run_query);
}

Response *request_report(Request *request, QueryStep step)
{
    Workers *reports = control_workers(request->services->control, JOB_REPORT);
    if (workers_waiting(reports, NULL) >= MAX_WAITING_REPORTS ||
        workers_waiting(reports, request_caller(request)) >= MAX_WAITING_REPORTS_OF_A_TOKEN)
        return response_error(MHD_HTTP_SERVICE_UNAVAILABLE, "too many reports are waiting");
    return submit_query(request, step, JOB_REPORT, run_report);
}
