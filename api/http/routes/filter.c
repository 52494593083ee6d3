#include "filter.h"

#include "kinds.h"
#include "spelling.h"

#define LIVE_STATES ((1U << STATE_RELEASED) - 1)

typedef struct {
    size_t offset; /* of a text field */
    const char *wanted;
} Condition;

static void offer(Filter *filter, Request *request, GString *known, const char *parameter, size_t offset)
{
    g_string_append_printf(known, " %s", parameter);
    Condition condition = {offset, request_parameter(request, parameter)};
    if (condition.wanted)
        g_array_append_val(filter->conditions, condition);
}

static void offer_references(Filter *filter, Request *request, GString *known, const Field *fields,
                             size_t base)
{
    for (const Field *field = fields; field->name; field++) {
        if (field->type == FIELD_INLINE)
            offer_references(filter, request, known, field->fields, base + field->offset);
        else if (field->form == TEXT_REFERENCE)
            offer(filter, request, known, field->name, base + field->offset);
    }
}

static unsigned read_states(Request *request)
{
    const char *text = request_parameter(request, "state");
    if (!text)
        return LIVE_STATES;
    unsigned states = 0;
    g_auto(GStrv) words = g_strsplit(text, ",", -1);
    for (char **word = words; *word; word++) {
        State state = 0;
        while (STATE_NAMES[state] && !spelled_alike(STATE_NAMES[state], *word))
            state++;
        g_autofree char *all = g_strjoinv(", ", (char **)STATE_NAMES);
        if (!STATE_NAMES[state])
            problems_fail(&request->problems, FAULT_SYNTAX, "",
                          "?state= has \"%.60s\", but the states are %s", *word, all);
        states |= 1U << state;
    }
    return states;
}

Filter filter_read(Request *request)
{
    const char *selector = request_parameter(request, "labelSelector");
    Filter filter = {selector ? selector_parse(selector, &request->problems) : NULL,
                     g_array_new(FALSE, FALSE, sizeof(Condition)), LIVE_STATES};
    g_autoptr(GString) known = g_string_new("limit cursor labelSelector");
    offer_references(&filter, request, known, KINDS[request->kind].fields, 0);
    if (request->kind == KIND_ALLOCATION) {
        offer(&filter, request, known, "nodePool", offsetof(Allocation, status.booking.node_pool));
        offer(&filter, request, known, "user", offsetof(Allocation, user));
        g_string_append(known, " state");
        filter.states = read_states(request);
    }
    request_check_parameters(request, known->str);
    return filter;
}

void filter_clear(Filter *filter)
{
    g_clear_pointer(&filter->selector, selector_free);
    g_clear_pointer(&filter->conditions, g_array_unref);
}

bool filter_passes(const Filter *filter, const Object *object)
{
    if (object->kind == KIND_ALLOCATION &&
        !(filter->states & 1U << ((const Allocation *)object)->status.state))
        return false;
    for (guint i = 0; i < filter->conditions->len; i++) {
        const Condition *condition = &g_array_index(filter->conditions, Condition, i);
        if (g_strcmp0(FIELD_AT(char *, condition, object), condition->wanted) != 0)
            return false;
    }
    return !filter->selector || selector_matches(filter->selector, object->labels);
}

bool filter_wants_ended(const Filter *filter)
{
    return filter->states & ~LIVE_STATES;
}
