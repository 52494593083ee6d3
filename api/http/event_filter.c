#include "event_filter.h"

#include "access.h"
#include "kinds.h"

EventFilter event_filter_read(Request *request)
{
    const char *kind = request_parameter(request, "kind");
    const char *types = request_parameter(request, "type");
    EventFilter filter = {kind ? kind_named(kind) : KIND_COUNT, request_parameter(request, "name"),
                          types ? g_strsplit(types, ",", -1) : NULL, request};
    if (kind && filter.kind == KIND_COUNT)
        problems_fail(&request->problems, FAULT_SYNTAX, "",
                      "?kind= is \"%.60s\", but it must be a kind such as TeamQuota", kind);
    for (char **pattern = filter.types; pattern && *pattern; pattern++)
        if (!event_pattern_matches_any_type(*pattern))
            problems_fail(
                &request->problems, FAULT_SYNTAX, "",
                "no event type matches \"%.60s\"; types look like teamQuota.updated and allocation.*",
                *pattern);
    return filter;
}

void event_filter_clear(EventFilter *filter)
{
    g_clear_pointer(&filter->types, g_strfreev);
}

bool event_filter_passes(const EventFilter *filter, const Change *change)
{
    const Object *subject = change_subject(change);
    if ((filter->kind != KIND_COUNT && filter->kind != subject->kind) ||
        (filter->name && !g_str_equal(filter->name, subject->name)) ||
        (filter->types && !change_matches(change, (Texts){filter->types, g_strv_length(filter->types)})))
        return false;
    g_auto(Reading) reading = request_read(filter->request);
    return access_may_read(reading.fleet, filter->request->token, subject);
}
