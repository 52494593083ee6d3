#include "change.h"

#include "allocation.h"
#include "kinds.h"

static const char *const OBJECT_VERBS[] = {"created", "updated", "deleted", NULL};
/* The first are in the order of State. */
static const char *const ALLOCATION_VERBS[] = {"pending",   "admitted", "preempting", "released",
                                               "preempted", "expired",  "reserved",   "requeued",
                                               "spared",    "renewed",  "updated",    NULL};

static void change_clear(void *data)
{
    Change *change = data;
    g_free(change->actor);
    object_unref(change->before);
    object_unref(change->after);
}

GArray *changes_new(void)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Change));
    g_array_set_clear_func(changes, change_clear);
    return changes;
}

const Object *change_subject(const Change *change)
{
    return change->after ? change->after : change->before;
}

static const char *allocation_verb(const Allocation *before, const Allocation *after)
{
    State state = after->status.state;
    if (before && before->status.state == STATE_PREEMPTING && state < STATE_PREEMPTING)
        return state == STATE_PENDING ? "requeued" : "spared";
    if (!before || before->status.state != state ||
        allocation_is_reserved(before) != allocation_is_reserved(after))
        return allocation_is_reserved(after) ? "reserved" : ALLOCATION_VERBS[state];
    return before->status.lease_expires_at != after->status.lease_expires_at ? "renewed" : "updated";
}

static void append_type(GString *out, Kind kind, const char *verb)
{
    g_string_append_c(out, g_ascii_tolower(*KINDS[kind].name));
    g_string_append(out, KINDS[kind].name + 1);
    g_string_append_c(out, '.');
    g_string_append(out, verb);
}

void change_append_type(GString *out, const Change *change)
{
    Kind kind = change_subject(change)->kind;
    if (kind == KIND_ALLOCATION)
        append_type(out, kind,
                    allocation_verb((const Allocation *)change->before, (const Allocation *)change->after));
    else
        append_type(out, kind, OBJECT_VERBS[!change->before ? 0 : change->after ? 1 : 2]);
}

bool change_matches(const Change *change, Texts patterns)
{
    g_autoptr(GString) type = g_string_new(NULL);
    change_append_type(type, change);
    FOR_EACH (pattern, patterns)
        if (g_pattern_match_simple(*pattern, type->str))
            return true;
    return false;
}

bool event_pattern_matches_any_type(const char *pattern)
{
    g_autoptr(GString) type = g_string_new(NULL);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        for (const char *const *verb = kind == KIND_ALLOCATION ? ALLOCATION_VERBS : OBJECT_VERBS; *verb;
             verb++) {
            append_type(g_string_truncate(type, 0), kind, *verb);
            if (g_pattern_match_simple(pattern, type->str))
                return true;
        }
    }
    return false;
}
