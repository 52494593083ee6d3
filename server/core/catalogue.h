/* What a fleet has from its first start: the common GPUs and the default cluster. */
#pragma once

#include "transaction.h"

/* New objects, owned by the array. */
GPtrArray *catalogue_objects(void);
void catalogue_install(Transaction *transaction);
