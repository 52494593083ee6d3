/* Several shared slots are worth more than one only on the same GPU, which only placement can promise. */
#include "rule.h"

static bool forbids(const Candidate *candidate)
{
    const Pool *pool = candidate->pool;
    SharingStrategy strategy = pool->slots_per_gpu > 1 ? pool->setup.sharing.strategy : SHARING_NONE;
    return candidate->copy.of[GPU] > 1 && !pool->config->placement &&
           (strategy == SHARING_TIME || (strategy == SHARING_MPS && pool->spec->count > 1));
}

static const char *explain_rejection(const Sentence *about, const Candidate *candidate)
{
    say(about,
        "each GPU in %s is shared as %s slots, and a copy may have only one; ask for slots: 1, with "
        "count: %s if the work can be split, or use a pool that is not shared",
        about->pool->name, digits(about->pool->slots_per_gpu).text, digits(candidate->need.of[GPU]).text);
    return "ONE_SHARED_SLOT";
}

const AdmissionRule RULE_ONE_SHARED_SLOT = {forbids, .explain_rejection = explain_rejection};
