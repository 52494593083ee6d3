/* A new, migrated PostgreSQL for each test of a suite. */
#pragma once

#include "store.h"

extern Store *store;
extern Head head;

void start_database(void);
void stop_database(void);

/* The fleet that the database holds, which must be readable. */
Fleet *database_load(Head *loaded);
