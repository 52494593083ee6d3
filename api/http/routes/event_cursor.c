#include "event_cursor.h"

Response *refuse_trimmed(const Request *request, const GArray *changes)
{
    int64_t oldest = changes->len ? g_array_index(changes, Change, 0).revision : 0;
    if (request->cursor == 0 || oldest <= request->cursor + 1)
        return NULL;
    return response_error(
        MHD_HTTP_GONE,
        "the events before revision %" G_GINT64_FORMAT
        " have been trimmed; list what you follow again, and go on from that list's revision",
        oldest);
}

Response *refuse_unknown_revision(const Request *request, const Fleet *fleet)
{
    if (request->cursor <= fleet_revision(fleet) || request_is_behind(request))
        return NULL;
    return response_error(MHD_HTTP_GONE,
                          "the last revision is %" G_GINT64_FORMAT ", not %" G_GINT64_FORMAT
                          "; if the database was restored, list what you follow again",
                          fleet_revision(fleet), request->cursor);
}
