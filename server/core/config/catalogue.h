/* What a fleet has from its first start: the common GPUs and the default cluster. */
#pragma once

#include "transaction.h"

void catalogue_install(Transaction *transaction);
