/* A new, migrated PostgreSQL for each test of a suite. */
#pragma once

#include "store.h"

extern Store *store;
extern Head head;

void start_database(void);
void stop_database(void);
