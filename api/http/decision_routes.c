/* Asking whether a request may run, and acting on the answer. */
#include "decision_codec.h"
#include "encode.h"
#include "lifecycle.h"
#include "object_answer.h"
#include "reason.h"
#include "routes.h"

#define NAME_RANDOM_LENGTH 8
#define NAME_TEAM_LENGTH 200

Response *evaluate(Request *request)
{
    Problems *problems = &request->problems;
    if (!request_parse(request))
        return response_problems(problems);
    g_autoptr(Allocation) wanted =
        (Allocation *)object_decode(KIND_ALLOCATION, request->document, FORM_PUBLIC, "", problems);

    g_auto(Reading) reading = request_read(request);
    if (!json_is_object(request->document) || !demand_resolve(reading.fleet, wanted, problems))
        return response_problems(problems);
    g_auto(Decision) decision = decide(reading.fleet, wanted, control_now());
    Response *response = response_json(MHD_HTTP_OK);
    decision_encode(response->body, NULL, &decision);
    return request_stamp(request, response, reading.fleet);
}

static Response *refuse_decision(const Decision *decision)
{
    g_autoptr(GString) reason = g_string_new(NULL);
    decision_reason(decision, reason);
    Response *response = response_error(
        MHD_HTTP_CONFLICT, "%s%s", reason->str,
        decision->outcome == OUTCOME_PREEMPT ? "; nothing was evicted, as queue is false" : "");
    decision_encode(response_reopen(response), "decision", decision);
    out_end_object(response->body);
    return response;
}

static Response *answer_retry(Request *request, const Fleet *fleet, const Allocation *existing,
                              const Allocation *wanted)
{
    const Field *differs = record_difference(KINDS[KIND_ALLOCATION].fields, existing, wanted,
                                             FIELD_RECORDED | FIELD_DESCRIPTIVE);
    if (!differs)
        return object_answer(request, MHD_HTTP_OK, &existing->meta, fleet);
    g_auto(Problems) problems = PROBLEMS_INIT;
    problems_fail(&problems, FAULT_CONFLICT, "/name",
                  "allocation %s exists already, and differs in %s; release it, or use another name",
                  existing->meta.name, differs->name);
    return response_problems(&problems);
}

static void give_name(const Fleet *fleet, Allocation *wanted)
{
    do {
        g_autofree char *random = g_uuid_string_random();
        g_free(wanted->meta.name);
        wanted->meta.name =
            g_strdup_printf("%.*s-%.*s", NAME_TEAM_LENGTH, wanted->demand.team, NAME_RANDOM_LENGTH, random);
    } while (fleet_get(fleet, KIND_ALLOCATION, wanted->meta.name));
}

static Response *allocate_step(Request *request, Transaction *transaction)
{
    const Fleet *fleet = transaction->fleet;
    g_auto(Problems) problems = PROBLEMS_INIT;
    problems_copy(&problems, &request->problems);
    g_autoptr(Allocation) wanted = object_copy(request_object(request));
    if (!demand_resolve(fleet, wanted, &problems))
        return response_problems(&problems);

    const Allocation *existing = fleet_get(fleet, KIND_ALLOCATION, wanted->meta.name);
    Response *refusal = refuse_precondition(request, (const Object *)existing);
    if (refusal || existing)
        return refusal ? refusal : answer_retry(request, fleet, existing, wanted);
    if (!wanted->meta.name)
        give_name(fleet, wanted);
    if (!wanted->user)
        wanted->user = g_strdup(request->actor);

    g_auto(Decision) decision = decide(fleet, wanted, transaction->now);
    const Allocation *made = allocation_submit(transaction, &decision);
    return made ? object_answer(request, MHD_HTTP_CREATED, &made->meta, fleet) : refuse_decision(&decision);
}

Response *create_allocation(Request *request)
{
    return request_decode_object(request) ? request_write(request, allocate_step)
                                          : response_problems(&request->problems);
}
