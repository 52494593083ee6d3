/* The change log as events. request->cursor is the last revision that has been looked at. */
#include "bounds.h"
#include "event_cursor.h"
#include "event_filter.h"
#include "json_out.h"
#include "routes.h"
#include "status_codec.h"

/* A filter that matches little is not followed through the whole log in one request. */
#define MOST_EXAMINED 20000

static guint page_size(Request *request)
{
    int64_t limit = request_integer(request, "limit", 1, G_MAXINT32, DEFAULT_PAGE_SIZE);
    return (guint)MIN(limit, MAX_PAGE_SIZE);
}

static Response *answer(const Request *request, const char *items, const Fleet *fleet)
{
    Response *response = response_json(MHD_HTTP_OK);
    g_string_append_printf(response->body, "{\"items\":[%s]", items);
    out_integer(response->body, "nextAfter", request->cursor);
    out_integer(response->body, "revision", fleet_revision(fleet));
    out_end_object(response->body);
    return request_stamp(request, response, fleet);
}

static Response *read_page(Request *request, Store *store)
{
    g_auto(EventFilter) filter = event_filter_read(request);
    g_autoptr(GString) items = g_string_new(NULL);
    guint limit = page_size(request);
    guint shown = 0;
    guint examined = 0;
    for (bool more = true; more && shown < limit && examined < MOST_EXAMINED;) {
        guint wanted = examined ? DEFAULT_PAGE_SIZE : limit;
        g_autoptr(GArray) changes = changes_new();
        if (!store_read_changes(store, request->cursor, wanted, changes, NULL))
            return response_unavailable();
        Response *refusal = refuse_trimmed(request, changes);
        if (refusal)
            return refusal;
        for (guint i = 0; i < changes->len && shown < limit; i++, examined++) {
            const Change *change = &g_array_index(changes, Change, i);
            request->cursor = change->revision;
            if (event_filter_passes(&filter, change)) {
                event_encode(items, NULL, change);
                shown++;
            }
        }
        more = changes->len == wanted;
    }
    if (shown == 0 && examined > 0 && g_get_monotonic_time() < request->deadline)
        return NULL;
    g_auto(Reading) reading = request_read(request);
    return answer(request, items->str, reading.fleet);
}

static Response *await_events(Request *request)
{
    g_auto(Reading) reading = request_read(request);
    if (request->cursor < fleet_revision(reading.fleet))
        return request_query(request, read_page);
    Response *refusal = refuse_unknown_revision(request, reading.fleet);
    if (refusal)
        return refusal;
    return request_await(request, reading.fleet, &ANY_CHANGE, 1) ? NULL : answer(request, "", reading.fleet);
}

Response *list_events(Request *request)
{
    g_auto(EventFilter) filter = event_filter_read(request);
    page_size(request);
    request->cursor = request_integer(request, "after", 0, G_MAXINT64 / 2, 0);
    if (problems_any(&request->problems))
        return response_problems(&request->problems);
    const char *accept = request_header(request, MHD_HTTP_HEADER_ACCEPT);
    if (accept && strstr(accept, "text/event-stream"))
        return stream_events(request);
    request->handler = await_events;
    return await_events(request);
}
