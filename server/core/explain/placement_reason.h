/* Why no nodes have the room for a request. It appends the sentence to `text` and returns the code. */
#pragma once

#include "candidate.h"

const char *explain_no_place(const Candidate *chosen, GString *text);
