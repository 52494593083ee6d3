/* No quota bounds the copies of a request for nothing that its pool counts, so this does. */
#include "rule.h"

static bool forbids(const Candidate *candidate)
{
    return !units_present(&candidate->copy) && candidate->request->demand.count > MAX_UNCOUNTED_COPIES;
}

static const char *explain_rejection(const Sentence *about, const Candidate *candidate)
{
    say(about, "the request asks for nothing that %s counts, so it may have at most %d copies, not %s",
        about->pool->name, MAX_UNCOUNTED_COPIES, digits(candidate->request->demand.count).text);
    return "NOTHING_COUNTED";
}

const AdmissionRule RULE_NOTHING_COUNTED = {forbids, .explain_rejection = explain_rejection};
