/* Accelerator specs as Batch jobs that ask for their GPUs. */
#pragma once

#include "cloud_export.h"

#define BATCH_NAME_RULE ((NameRule){.longest = 63, .needs_letter_first = true})

json_t *batch_export(const ExportOptions *options, const Fleet *fleet, Problems *problems);
