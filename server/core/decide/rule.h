/* What an admission rule is. Each has a file of its own, rule_NAME.c, and a row in rules.c. */
#pragma once

#include "candidate.h"
#include "sentence.h"

/* What `allows` returns if the rule does not apply. */
#define NO_LIMIT ((Headroom){.amount = INT64_MAX})

/* A rule may look at the request's `demand` and `user`, and at the pool. Members may be left out. */
struct AdmissionRule {
    /* Whether the request could never meet it, whatever is held. */
    bool (*forbids)(const Candidate *candidate);
    /* How much it lets the request take with the loads of an overlay. A request for more than it allows under
     * a vacant one could never meet it either. The last member is filled in for it. */
    Headroom (*allows)(const Candidate *candidate, const LedgerOverlay *overlay, Resource resource);
    bool eviction_helps; /* it allows more as the overlay's loads fall */
    bool same_in_every_pool;

    /* Each appends to a sentence, and returns the reason's code. If it is about what `allows` returned, the
     * sentence so far says how much that is, and ends in a colon. */
    const char *(*explain_wait)(const Sentence *about, const Candidate *candidate, const Headroom *room);
    const char *(*explain_rejection)(const Sentence *about, const Candidate *candidate);
};
