/* Says why, in a sentence that needs no manual and in a code that programs can rely on. */
#pragma once

#include "decision.h"

/* Each appends the sentence to `text` and returns the code. */
const char *decision_reason(const Decision *decision, GString *text);
/* For an allocation that does not wait in the queue; for one that does, decide again. */
const char *state_reason(const Fleet *fleet, const Allocation *allocation, GString *text);
