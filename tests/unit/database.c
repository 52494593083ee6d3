#include "database.h"

#include "clock.h"
#include "serve/private_postgres.h"

#include <criterion/criterion.h>

static char *folder;
static PrivatePostgres *postgres;
Store *store;
Head head;

void start_database(void)
{
    g_autoptr(GError) error = NULL;
    folder = g_dir_make_tmp("allot-store-XXXXXX", NULL);
    postgres = private_postgres_start(folder, &error);
    cr_assert(postgres, "%s", error ? error->message : "");
    store = store_new(private_postgres_url(postgres));
    cr_assert(store_migrate(store, NULL) && clock_start(store, true, NULL));
    g_autoptr(Fleet) empty = database_load(&head);
    cr_assert_eq(fleet_revision(empty), 0);
}

void stop_database(void)
{
    store_free(store);
    private_postgres_stop(postgres);
    g_spawn_sync(NULL, (char *[]){"rm", "-rf", folder, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                 NULL, NULL, NULL);
    g_free(folder);
}

Fleet *database_load(Head *loaded)
{
    Fleet *fleet = NULL;
    cr_assert(store_load(store, loaded, &fleet, 1, NULL));
    return fleet;
}
