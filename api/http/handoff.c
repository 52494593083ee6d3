/* Suspends a request for the writer, a query thread or a change, so that no HTTP thread waits. */
#include "bounds.h"
#include "caller.h"
#include "impact.h"
#include "json_out.h"
#include "large_requests.h"
#include "request.h"

#include <poll.h>

Response *refuse_stopping(void)
{
    return response_error(MHD_HTTP_SERVICE_UNAVAILABLE, "the server is stopping; nothing was changed");
}

static bool succeeded(const Response *response)
{
    return response && response->status < MHD_HTTP_BAD_REQUEST;
}

/* The answer to a dry run may come from its write step, or from a query that the step leaves it to. */
static void add_impact(Request *request)
{
    if (!request->impact || !succeeded(request->response))
        return;
    if (!request->response->body) {
        response_free(request->response);
        request->response = response_json(MHD_HTTP_OK);
        g_string_append(request->response->body, "{}");
    }
    GString *out = response_reopen(request->response);
    out_value(out, "impact");
    g_string_append(out, request->impact->str);
    out_end_object(out);
}

/* Of a request's changes to allocations, only the first is to the one that it is about. */
static Response *refuse_growth(const Request *request, const Transaction *transaction, guint mark)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    for (guint i = mark; i < transaction->changes->len; i++) {
        const Change *change = &g_array_index(transaction->changes, Change, i);
        if ((i == mark || change_subject(change)->kind != KIND_ALLOCATION) &&
            g_str_equal(change->actor, request->actor) &&
            !footprints_check(fleet_footprints(transaction->fleet), change,
                              &request->services->settings->footprint, &problems))
            return response_problems(&problems);
    }
    return NULL;
}

static Response *take_step(Request *request, Transaction *transaction)
{
    guint mark = transaction_mark(transaction);
    g_autoptr(Response) response = request->write_step(request, transaction);
    Response *refusal = succeeded(response) ? refuse_growth(request, transaction, mark) : NULL;
    return refusal ? refusal : g_steal_pointer(&response);
}

static void rehearse(Request *request, Transaction *transaction)
{
    g_auto(Rehearsal) rehearsal = rehearsal_begin(transaction);
    request->response = take_step(request, transaction);
    /* An impact reaches beyond any agent's scope. */
    if ((request->response && !succeeded(request->response)) || request->token->role == ROLE_AGENT)
        return;
    request->impact = request->impact ? g_string_truncate(request->impact, 0) : g_string_new(NULL);
    rehearsal_encode_impact(request->impact, NULL, &rehearsal);
    add_impact(request);
}

static void run_write(Transaction *transaction, void *data)
{
    Request *request = data;
    guint mark = transaction_mark(transaction);
    g_clear_pointer(&request->response, response_free);
    request->decision = NULL;
    if ((request->response = caller_recheck(request, transaction->fleet)))
        return;
    if (request->dry_run)
        rehearse(request, transaction);
    else
        request->response = take_step(request, transaction);
    if (!succeeded(request->response))
        transaction_undo(transaction, mark);
    if (request->response) {
        request->response->revision = fleet_revision(transaction->fleet);
        request->response->is_final = transaction_mark(transaction) > mark;
    }
}

static Response *refuse_write(const Request *request, WriteResult result)
{
    if (result == WRITE_UNKNOWN)
        return response_error(MHD_HTTP_SERVICE_UNAVAILABLE,
                              "the database went away during the commit, which may or may not have happened; "
                              "sending the same named request again is safe");
    if (result == WRITE_OVERLOADED)
        return response_error(MHD_HTTP_SERVICE_UNAVAILABLE,
                              "too many writes are waiting; nothing was changed");
    if (control_is_outdated(request->services->control))
        return response_error(
            MHD_HTTP_SERVICE_UNAVAILABLE,
            "a newer allot has upgraded the database, so this server writes no more; nothing was changed");
    return response_unavailable();
}

static void take_result(Request *request, WriteResult result)
{
    if (result != WRITE_DONE) {
        g_clear_pointer(&request->response, response_free);
        request->response = refuse_write(request, result);
    } else if (request->response) {
        request->response->stale = false;
    }
}

static void finish_write(WriteResult result, void *data)
{
    Request *request = data;
    take_result(request, result);
    holds_resume(request->holds, &request->suspension);
}

Response *request_write(Request *request, WriteStep step)
{
    Control *control = request->services->control;
    request->write_step = step;
    if (working_on_large_request()) {
        large_request_write_soon();
        return NULL;
    }
    if (!holds_suspend(request->holds, &request->suspension))
        return refuse_stopping();
    control_write(control, (Write){request->actor, run_write, finish_write, request});
    return NULL;
}

bool request_write_and_wait(Request *request)
{
    take_result(request,
                control_write_and_wait(request->services->control, request->actor, run_write, request));
    return request->response != NULL;
}

Response *request_submit(Request *request, Lane lane, Job job)
{
    if (!holds_suspend(request->holds, &request->suspension))
        return refuse_stopping();
    workers_submit(control_workers(request->services->control, lane), request_caller(request), job, request);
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
    add_impact(request);
    holds_resume(request->holds, &request->suspension);
}

static void run_report(Store *store, void *data)
{
    store_serve_client(store, client_socket(data));
    run_query(store, data);
    store_serve_client(store, -1);
}

static Response *hand_over(Request *request, QueryStep step, Lane lane, Job job)
{
    request->query_step = step;
    return control_is_current(request->services->control) ? request_submit(request, lane, job)
                                                          : response_unavailable();
}

Response *request_query(Request *request, QueryStep step)
{
    return hand_over(request, step, LANE_QUERIES, run_query);
}

Response *request_report(Request *request, QueryStep step)
{
    Workers *reports = control_workers(request->services->control, LANE_REPORTS);
    if (workers_waiting(reports, NULL) >= MAX_WAITING_REPORTS ||
        workers_waiting(reports, request_caller(request)) >= MAX_WAITING_REPORTS_OF_A_TOKEN)
        return response_error(MHD_HTTP_SERVICE_UNAVAILABLE, "too many reports are waiting");
    return hand_over(request, step, LANE_REPORTS, run_report);
}

static void finish_catching_up(G_GNUC_UNUSED WriteResult result, void *data)
{
    Request *request = data;
    holds_resume(request->holds, &request->suspension);
}

bool request_catch_up(Request *request)
{
    Control *control = request->services->control;
    if (request->tried_catching_up || view_as_of(control_view(control)) > request->arrived_at)
        return false;
    request->tried_catching_up = true;
    if (!control_is_current(control) || !holds_suspend(request->holds, &request->suspension))
        return false;
    control_catch_up(control, finish_catching_up, request);
    return true;
}

Response *refuse_holding(Request *request)
{
    /* A whole fleet may share an agent's token, or an admin's. */
    bool has_share = request->token->role == ROLE_TEAM || request->token->role == ROLE_VIEWER;
    bool is_new = has_share && request->hold_charge.amount == 0;
    if (holds_are_full(request->holds) ||
        (is_new && !budget_has_room(request->services->held, request->actor)))
        return response_error(MHD_HTTP_SERVICE_UNAVAILABLE,
                              "too many requests are being held; see --max-held");
    if (is_new)
        budget_take(request->services->held, request->actor, 1, &request->hold_charge);
    return NULL;
}

/* It is also woken when its token changes or expires. */
static bool hold(Request *request, const Topic *topics, size_t count, const EventWait *events)
{
    const Token *token = request->token;
    Topic all[MOST_TOPICS];
    for (size_t i = 0; i < count; i++)
        all[i] = topics[i];
    if (token->secret_hash)
        all[count++] = (Topic){KIND_TOKEN, token->meta.name};
    if (token->expires_at)
        request->deadline =
            MIN(request->deadline, g_get_monotonic_time() + (token->expires_at + 1 - clock_now()) * 1000);
    request->was_held = true;
    return holds_await(request->holds, &request->suspension, all, count, events, &request->deadline);
}

bool request_hold_for_events(Request *request, const Fleet *fleet)
{
    return hold(request, NULL, 0,
                &(EventWait){request_caller(request), request->event_types,
                             request_parameter(request, "name"), &request->cursor,
                             request->cursor < fleet_revision(fleet)});
}

static bool may_wait(Request *request, const Fleet *fleet)
{
    if (request->deadline <= request->arrived_at || g_get_monotonic_time() >= request->deadline)
        return false;
    request->response = refuse_holding(request);
    if (!request->response)
        request->response = caller_recheck(request, fleet);
    return !request->response;
}

bool request_await(Request *request, const Fleet *fleet, const Topic *topics, size_t count)
{
    return may_wait(request, fleet) && hold(request, topics, count, NULL);
}

bool request_await_events(Request *request, const Fleet *fleet)
{
    return may_wait(request, fleet) && request_hold_for_events(request, fleet);
}
