/* A Batch job as a request, in which a copy is one VM. */
#pragma once

#include "draft.h"

json_t *batch_request(Draft *draft, Part document);
