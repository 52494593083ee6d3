#include "event_filter.h"

#include "kinds.h"

void event_filter_read(Request *request)
{
    const char *kind_name = request_parameter(request, "kind");
    Kind kind = kind_name ? kind_named(kind_name) : KIND_COUNT;
    if (kind_name && kind == KIND_COUNT)
        problems_fail(&request->problems, FAULT_SYNTAX, "",
                      "?kind= is \"%.60s\", but it must be a kind such as TeamQuota", kind_name);

    const char *types = request_parameter(request, "type");
    g_auto(GStrv) patterns = types ? g_strsplit(types, ",", -1) : NULL;
    request->event_types = types ? 0 : ALL_EVENT_TYPES;
    for (char **pattern = patterns; pattern && *pattern; pattern++) {
        EventTypes matching = event_types_matching(*pattern);
        if (!matching)
            problems_fail(
                &request->problems, FAULT_SYNTAX, "",
                "no event type matches \"%.60s\"; types look like teamQuota.updated and allocation.*",
                *pattern);
        request->event_types |= matching;
    }
    request->event_types &= kind == KIND_COUNT ? ALL_EVENT_TYPES : event_types_of(kind);
}

bool event_filter_passes(const Request *request, const Change *change)
{
    const Object *subject = change_subject(change);
    const char *name = request_parameter(request, "name");
    const char *actor = request_parameter(request, "actor");
    if (!(change_type(change) & request->event_types) || (name && !g_str_equal(name, subject->name)) ||
        (actor && !g_str_equal(actor, change->actor)))
        return false;
    g_auto(Reading) reading = request_read(request);
    return access_may_read(reading.fleet, &request->principal, subject);
}
