/* A real PostgreSQL in a folder, reached only by a socket inside that folder. */
#pragma once

#include <glib.h>

typedef struct PrivatePostgres PrivatePostgres;

/* Makes the database the first time. The server ends with this process, however that ends. Root's runs as the
 * user postgres or nobody. */
PrivatePostgres *private_postgres_start(const char *folder, GError **error);
void private_postgres_stop(PrivatePostgres *postgres);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrivatePostgres, private_postgres_stop)

/* A connection string that works in this process. */
const char *private_postgres_url(const PrivatePostgres *postgres);
