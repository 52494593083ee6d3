/* Decisions as the API answers them. */
#pragma once

#include "decision.h"

void decision_encode(GString *out, const char *key, const Decision *decision);

/* Writes the members reasonCode and reason. */
void decision_encode_reason(GString *out, const Decision *decision);
/* Writes the member limitedBy, which is empty if `candidate` is NULL. */
void candidate_encode_limits(GString *out, const Candidate *candidate);
