#pragma once

#include "request.h"

/* Runs its handler, unless its caller has lost the right since the last run. False if it is now suspended,
 * and so another thread's. */
bool request_handle(Request *request);
