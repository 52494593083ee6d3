/* Configuration writes as the API makes them: the core's rules, and those that only the server can check. */
#pragma once

#include "configure.h"
#include "guard.h"

/* Like configure. It also checks where webhooks point, and gives a secret to a new one that has none. */
bool editing_make(const Guard *guard, Transaction *transaction, const GArray *edits, Problems *problems);

/* The secret that the one who made this change is shown, this once; else NULL. */
const char *editing_shown_secret(const Change *change);
