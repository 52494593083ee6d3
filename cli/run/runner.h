/* The course of `allot run`: ask, wait, run, and then wait again or release. */
#pragma once

#include "client.h"

/* `request` is the allocation to ask for, with its name, node and lease. Returns the exit status. */
int runner_run(const ClientOptions *options, json_t *request, char **arguments, char **environment);
