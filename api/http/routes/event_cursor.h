/* Whether the events after request->cursor can still be given, all of them. Each returns a 410, or NULL. */
#pragma once

#include "request.h"

/* `changes` is what the log has after the cursor. A cursor of 0 asks for whatever is kept. */
Response *refuse_trimmed(const Request *request, const GArray *changes);
Response *refuse_unknown_revision(const Request *request, const Fleet *fleet);
