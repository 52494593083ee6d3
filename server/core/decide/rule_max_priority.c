/* A request's priority is at most the maxPriority of its team and of each group above. */
#include "rule.h"

static const Account *capped_at(const Candidate *candidate)
{
    for (const Account *account = candidate->team; account->restricted; account = account->parent)
        if (account->quota->max_priority != ABSENT &&
            candidate->request->demand.priority > account->quota->max_priority)
            return account;
    return NULL;
}

static bool forbids(const Candidate *candidate)
{
    return capped_at(candidate) != NULL;
}

static const char *explain_rejection(const Sentence *about, const Candidate *candidate)
{
    const TeamQuota *quota = capped_at(candidate)->quota;
    say(about, "the request has priority %s, but %s may claim at most %s",
        digits(candidate->request->demand.priority).text, quota->meta.name, digits(quota->max_priority).text);
    return "PRIORITY_TOO_HIGH";
}

const AdmissionRule RULE_MAX_PRIORITY = {forbids, .same_in_every_pool = true,
                                         .explain_rejection = explain_rejection};
