/* The variables that keep a CUDA program to the devices, and the share of them, that it was given. */
#pragma once

#include "run_allocation.h"

/* Adds them to `environment`, for an admitted allocation. */
CallResult devices_export(RunAllocation *allocation, GStrv *environment);
