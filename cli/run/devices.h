/* The variables that keep a CUDA program to the devices, and the share of them, that it was given. */
#pragma once

#include "claim.h"

/* Adds them to `environment`, for an admitted claim. */
Answer devices_export(Claim *claim, GStrv *environment);
