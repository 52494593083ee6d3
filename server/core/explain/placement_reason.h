/* The reasons that have to do with nodes. Each appends the sentence to `text` and returns the code. */
#pragma once

#include "demand.h"

const char *explain_no_place(const Demand *demand, const Candidate *chosen, GString *text);
const char *explain_no_nodes_fit(const Demand *demand, const Candidate *chosen, GString *text);
