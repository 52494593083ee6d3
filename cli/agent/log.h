/* The agent's lines on standard error. */
#pragma once

#include <glib.h>

void agent_log(const char *format, ...) G_GNUC_PRINTF(1, 2);
