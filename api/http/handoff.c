/* Suspends a request for the writer, a query thread or a change, so that no HTTP thread waits. */
#include "caller.h"
#include "impact.h"
#include "json_out.h"
#include "request.h"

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

static void rehearse(Request *request, Transaction *transaction)
{
    g_auto(Rehearsal) rehearsal = rehearsal_begin(transaction);
    request->response = request->write_step(request, transaction);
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
        request->response = request->write_step(request, transaction);
    if (!succeeded(request->response))
        transaction_undo(transaction, mark);
    if (request->response)
        request->response->revision = fleet_revision(transaction->fleet);
}

static Response *refuse_write(WriteResult result)
{
    if (result == WRITE_UNKNOWN)
        return response_error(MHD_HTTP_SERVICE_UNAVAILABLE,
                              "the database went away during the commit, which may or may not have happened; "
                              "sending the same named request again is safe");
    if (result == WRITE_OVERLOADED)
        return response_error(MHD_HTTP_SERVICE_UNAVAILABLE,
                              "too many writes are waiting; nothing was changed");
    return response_unavailable();
}

static void finish_write(WriteResult result, void *data)
{
    Request *request = data;
    if (result != WRITE_DONE) {
        g_clear_pointer(&request->response, response_free);
        request->response = refuse_write(result);
    } else if (request->response) {
        request->response->stale = false;
    }
    holds_resume(request->holds, request->connection);
}

Response *request_write(Request *request, WriteStep step)
{
    request->write_step = step;
    if (!holds_suspend(request->holds, request->connection))
        return refuse_stopping();
    control_write(request->services->control, (Write){request->actor, run_write, finish_write, request});
    return NULL;
}

static void run_query(Store *store, void *data)
{
    Request *request = data;
    request->response = request->query_step(request, store);
    add_impact(request);
    holds_resume(request->holds, request->connection);
}

static Response *hand_over(Request *request, QueryStep step,
                           void (*submit)(Control *, void (*)(Store *, void *), void *))
{
    request->query_step = step;
    if (!control_is_current(request->services->control))
        return response_unavailable();
    if (!holds_suspend(request->holds, request->connection))
        return refuse_stopping();
    submit(request->services->control, run_query, request);
    return NULL;
}

Response *request_query(Request *request, QueryStep step)
{
    return hand_over(request, step, control_query);
}

Response *request_report(Request *request, QueryStep step)
{
    return control_has_room_for_report(request->services->control)
               ? hand_over(request, step, control_report)
               : response_error(MHD_HTTP_SERVICE_UNAVAILABLE, "too many reports are waiting");
}

static void finish_catching_up(G_GNUC_UNUSED WriteResult result, void *data)
{
    Request *request = data;
    holds_resume(request->holds, request->connection);
}

bool request_catch_up(Request *request)
{
    Control *control = request->services->control;
    if (request->tried_catching_up || view_as_of(control_view(control)) > request->arrived_at)
        return false;
    request->tried_catching_up = true;
    if (!control_is_current(control) || !holds_suspend(request->holds, request->connection))
        return false;
    control_catch_up(control, finish_catching_up, request);
    return true;
}

Response *refuse_holding(void)
{
    return response_error(MHD_HTTP_SERVICE_UNAVAILABLE, "too many requests are being held; see --max-held");
}

bool request_hold(Request *request, const Topic *topics, size_t count)
{
    const Token *token = request->token;
    Topic all[MOST_TOPICS];
    memcpy(all, topics, count * sizeof *topics);
    if (token->secret_hash)
        all[count++] = (Topic){KIND_TOKEN, token->meta.name};
    if (token->expires_at)
        request->deadline =
            MIN(request->deadline, g_get_monotonic_time() + (token->expires_at + 1 - control_now()) * 1000);
    request->was_held = true;
    return holds_await(request->holds, request->connection, all, count, &request->deadline);
}

bool request_await(Request *request, const Fleet *fleet, const Topic *topics, size_t count)
{
    if (request->deadline <= request->arrived_at || g_get_monotonic_time() >= request->deadline)
        return false;
    request->response = holds_are_full(request->holds) ? refuse_holding() : caller_recheck(request, fleet);
    return !request->response && request_hold(request, topics, count);
}
