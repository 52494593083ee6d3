/* The change log as events. request->cursor is the last revision that has been looked at. */
#include "bounds.h"
#include "event_cursor.h"
#include "event_filter.h"
#include "json_out.h"
#include "request_query.h"
#include "request_wait.h"
#include "routes.h"
#include "status_codec.h"

/* A filter that matches little is not followed through the whole log in one request. */
#define MOST_EXAMINED 20000
#define MOST_EXAMINED_BYTES (8L * MAX_READ_BYTES)

static guint page_size(Request *request)
{
    int64_t limit = request_integer(request, "limit", 1, G_MAXINT32, DEFAULT_PAGE_SIZE);
    return (guint)MIN(limit, MAX_PAGE_SIZE);
}

static Response *begin_answer(const char *items)
{
    Response *response = response_json(MHD_HTTP_OK);
    out_object(response->body, NULL);
    out_array(response->body, "items");
    out_end_array(g_string_append(response->body, items));
    return response;
}

static Response *end_answer(const Request *request, Response *response, const Fleet *fleet)
{
    out_integer(response->body, "nextAfter", request->cursor);
    out_integer(response->body, "revision", fleet_revision(fleet));
    out_end_object(response->body);
    return request_stamp(request, response, fleet);
}

typedef struct {
    GString *items;
    guint room; /* for more of them */
    size_t most_bytes;
    guint examined;
    size_t examined_bytes;
} Page;

static bool is_full(const Page *page)
{
    return page->room == 0 || page->items->len >= page->most_bytes;
}

static void add_changes(Request *request, Page *page, const GArray *changes)
{
    for (guint i = 0; i < changes->len && !is_full(page); i++, page->examined++) {
        const Change *change = &g_array_index(changes, Change, i);
        request->cursor = change->revision;
        page->examined_bytes += change_bytes(change);
        if (event_filter_passes(request, change)) {
            event_encode(page->items, NULL, change);
            page->room--;
        }
    }
}

static int64_t last_revision(const Request *request)
{
    g_auto(Reading) reading = request_read(request);
    return fleet_revision(reading.fleet);
}

static Response *await_turn(Request *request);

static Response *read_page(Request *request, Store *store)
{
    g_autoptr(GString) items = g_string_new(NULL);
    bool has_room = request_has_room_for(request, SIZE_MAX);
    Page page = {items, page_size(request),
                 .most_bytes = has_room ? (size_t)request->services->settings->page_mib << 20
                                        : SMALL_MESSAGE_BYTES + 1};
    for (int64_t last = last_revision(request); request->cursor < last && !is_full(&page) &&
                                                page.examined < MOST_EXAMINED &&
                                                page.examined_bytes < MOST_EXAMINED_BYTES;) {
        g_autoptr(GArray) changes = changes_new();
        if (!control_read_changes(request->services->control, store, request->cursor,
                                  page.examined ? MOST_EXAMINED - page.examined : page.room, changes))
            return response_unavailable();
        Response *refusal = refuse_trimmed(request, changes);
        if (refusal)
            return refusal;
        if (changes->len == 0)
            break;
        add_changes(request, &page, changes);
    }
    if (items->len == 0 && page.examined > 0 && g_get_monotonic_time() < request->deadline) {
        request->handler = await_turn;
        return NULL;
    }
    Response *response = begin_answer(items->str);
    g_auto(Reading) reading = request_read(request);
    return end_answer(request, response, reading.fleet);
}

static Response *find_events(Request *request)
{
    g_auto(Reading) reading = request_read(request);
    if (request->cursor < fleet_revision(reading.fleet))
        return request_query(request, read_page);
    reading_end(&reading);
    return await_turn(request);
}

static Response *await_turn(Request *request)
{
    g_auto(Reading) reading = request_read(request);
    Response *refusal = refuse_unknown_revision(request, reading.fleet);
    if (refusal)
        return refusal;
    request->handler = find_events;
    return request_await_events(request, reading.fleet)
               ? NULL
               : end_answer(request, begin_answer(""), reading.fleet);
}

Response *list_events(Request *request)
{
    event_filter_read(request);
    page_size(request);
    request->cursor = request_integer(request, "after", 0, G_MAXINT64 / 2, 0);
    if (problems_any(&request->problems))
        return response_problems(&request->problems);
    const char *accept = request_header(request, MHD_HTTP_HEADER_ACCEPT);
    if (accept && strstr(accept, "text/event-stream"))
        return stream_events(request);
    request->handler = find_events;
    return find_events(request);
}
