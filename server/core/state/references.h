/* What an object names must exist. */
#pragma once

#include "fleet.h"

/* Adds an error, with the nearest name, for each that does not. `at` is the object's JSON pointer. */
void references_check(const Fleet *fleet, const Object *object, const char *at, Problems *problems);
