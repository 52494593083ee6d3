/* The change log as server-sent events. request->body holds what is still to be sent. */
#include "bounds.h"
#include "caller.h"
#include "event_cursor.h"
#include "event_filter.h"
#include "request_query.h"
#include "request_wait.h"
#include "routes.h"
#include "status_codec.h"

/* Proxies close a stream that is silent for long. */
#define KEEP_ALIVE_MICROSECONDS (15L * G_USEC_PER_SEC)

/* False if there is no room to keep it until it is sent. */
static bool add_event(Request *request, const Change *change)
{
    GString *unsent = request->body;
    if (!request_has_room_for(request, unsent->len + change_bytes(change)))
        return false;
    g_string_append_printf(unsent, "id: %" G_GINT64_FORMAT "\ndata: ", change->revision);
    event_encode(unsent, NULL, change);
    g_string_append(unsent, "\n\n");
    return true;
}

static Response *fill(Request *request, Store *store)
{
    g_autoptr(GArray) changes = changes_new();
    bool read =
        control_read_changes(request->services->control, store, request->cursor, DEFAULT_PAGE_SIZE, changes);
    g_autoptr(Response) gap = refuse_trimmed(request, changes);
    int64_t began_at = request->cursor;
    for (guint i = 0; read && !gap && i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        if (event_filter_passes(request, change) && !add_event(request, change))
            break;
        request->cursor = change->revision;
    }
    /* Ending the stream has the client come back, with its Last-Event-ID. */
    if (request->cursor == began_at)
        request->deadline = 0;
    if (request->body->len > SMALL_MESSAGE_BYTES)
        budget_take(request->services->answers, request_caller(request), request->body->len,
                    &request->answer_charge);
    return NULL;
}

/* False if the stream should end instead. */
static bool suspend_for_more(Request *request)
{
    g_auto(Reading) reading = request_read(request);
    g_autoptr(Response) revoked = caller_recheck(request, reading.fleet);
    g_autoptr(Response) restored = refuse_unknown_revision(request, reading.fleet);
    if (revoked || restored)
        return false;
    /* Each read follows a wait, for an event or for a turn, so that streams cannot fill the query threads. */
    if (!request->was_held || request->cursor >= fleet_revision(reading.fleet))
        return request_hold_for_events(request, reading.fleet);
    request->was_held = false;
    g_autoptr(Response) refusal = request_query(request, fill);
    return !refusal;
}

static ssize_t read_stream(void *data, G_GNUC_UNUSED uint64_t position, char *buffer, size_t size)
{
    Request *request = data;
    GString *unsent = request->body;
    if (request->deadline == 0)
        return MHD_CONTENT_READER_END_OF_STREAM;
    if (unsent->len == 0 && g_get_monotonic_time() >= request->deadline)
        g_string_append(unsent, ":\n\n");
    if (unsent->len == 0)
        return suspend_for_more(request) ? 0 : MHD_CONTENT_READER_END_OF_STREAM;

    size = MIN(size, unsent->len - request->streamed);
    memcpy(buffer, unsent->str + request->streamed, size);
    request->streamed += size;
    if (request->streamed == unsent->len) {
        g_string_free(unsent, TRUE);
        request->body = g_string_new(NULL);
        request->streamed = 0;
        charge_clear(&request->answer_charge);
    }
    request->deadline = g_get_monotonic_time() + KEEP_ALIVE_MICROSECONDS;
    return (ssize_t)size;
}

static Response *open_stream(Request *request, const Fleet *fleet)
{
    request->deadline = g_get_monotonic_time() + KEEP_ALIVE_MICROSECONDS;
    request->body = request->body ? g_string_assign(request->body, ":\n\n") : g_string_new(":\n\n");
    Response *response = response_empty(MHD_HTTP_OK);
    response->content_type = "text/event-stream";
    response->stream = read_stream;
    response->stream_data = request;
    return request_stamp(request, response, fleet);
}

static Response *open_if_kept(Request *request, Store *store)
{
    g_autoptr(GArray) next = changes_new();
    Response *refusal = control_read_changes(request->services->control, store, request->cursor, 1, next)
                            ? refuse_trimmed(request, next)
                            : response_unavailable();
    g_auto(Reading) reading = request_read(request);
    return refusal ? refusal : open_stream(request, reading.fleet);
}

Response *stream_events(Request *request)
{
    const char *last = request_header(request, "Last-Event-ID");
    g_auto(Reading) reading = request_read(request);
    gint64 after = request_parameter(request, "after") ? request->cursor : fleet_revision(reading.fleet);
    if (last && *last && !g_ascii_string_to_signed(last, 10, 0, G_MAXINT64 / 2, &after, NULL))
        return response_error(MHD_HTTP_BAD_REQUEST, "Last-Event-ID must be the id of an event: a revision");

    request->cursor = after;
    Response *refusal = refuse_holding(request);
    if (refusal || (refusal = refuse_unknown_revision(request, reading.fleet)))
        return refusal;
    return after < fleet_revision(reading.fleet) ? request_query(request, open_if_kept)
                                                 : open_stream(request, reading.fleet);
}
