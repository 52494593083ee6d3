/* Lists of objects, by name, a page at a time. The cursor is the last name that a page covered. */
#include "access.h"
#include "bounds.h"
#include "filter.h"
#include "json_out.h"
#include "object_answer.h"
#include "routes.h"
#include "spelling.h"

/* How much of the history one page looks through; a page may thus be short and still have a next. */
#define ENDED_PER_PAGE MAX_PAGE_SIZE

typedef struct {
    Filter filter;
    const char *after;
    guint limit;
} Listing;

static void listing_clear(Listing *listing)
{
    filter_clear(&listing->filter);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listing, listing_clear)

static Listing listing_read(Request *request)
{
    const char *cursor = request_parameter(request, "cursor");
    if (cursor && !name_is_legal(cursor))
        problems_fail(&request->problems, FAULT_SYNTAX, "",
                      "?cursor= must be the nextCursor of an earlier page");
    int64_t limit = request_integer(request, "limit", 1, G_MAXINT32, DEFAULT_PAGE_SIZE);
    return (Listing){filter_read(request), cursor ? cursor : "", (guint)MIN(limit, MAX_PAGE_SIZE)};
}

/* Merges the live objects with `ended`, which is in order too and may be NULL. */
static Response *page(const Request *request, const Listing *listing, const GPtrArray *ended)
{
    g_auto(Reading) reading = request_read(request);
    Response *response = response_json(MHD_HTTP_OK);
    GString *out = response->body;
    out_object(out, NULL);
    out_array(out, "items");

    GTreeNode *live = g_tree_upper_bound(fleet_objects(reading.fleet, request->kind), listing->after);
    guint ended_count = ended ? ended->len : 0;
    guint next_ended = 0;
    guint shown = 0;
    const char *last = NULL;
    bool more = false;
    while (!more && (live || next_ended < ended_count)) {
        const Object *past = next_ended < ended_count ? g_ptr_array_index(ended, next_ended) : NULL;
        int order = !past ? -1 : !live ? 1 : strcmp(g_tree_node_key(live), past->name);
        const Object *object = order <= 0 ? g_tree_node_value(live) : past;
        if (filter_passes(&listing->filter, object) &&
            access_may_read(reading.fleet, request->token, object)) {
            if ((more = shown++ == listing->limit))
                break;
            object_answer_encode(out, request, object, reading.fleet);
        }
        last = object->name;
        live = order <= 0 ? g_tree_node_next(live) : live;
        next_ended += order >= 0;
        more = next_ended == ENDED_PER_PAGE;
    }
    out_end_array(out);
    out_text(out, "nextCursor", more ? last : NULL);
    out_integer(out, "revision", fleet_revision(reading.fleet));
    out_end_object(out);
    return request_stamp(request, response, reading.fleet);
}

static Response *page_with_history(Request *request, Store *store)
{
    g_auto(Listing) listing = listing_read(request);
    g_autoptr(GPtrArray) ended = g_ptr_array_new_with_free_func(object_unref);
    return store_read_ended(store, NULL, listing.after, ENDED_PER_PAGE, ended, NULL)
               ? page(request, &listing, ended)
               : response_unavailable();
}

Response *list_objects(Request *request)
{
    g_auto(Listing) listing = listing_read(request);
    if (problems_any(&request->problems))
        return response_problems(&request->problems);
    return filter_wants_ended(&listing.filter) ? request_query(request, page_with_history)
                                               : page(request, &listing, NULL);
}
