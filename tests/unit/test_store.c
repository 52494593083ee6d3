#include "database.h"
#include "demand.h"
#include "query.h"
#include "simulation.h"

#include <criterion/criterion.h>

TestSuite(store, .init = start_database, .fini = stop_database);

static void commit(World *world)
{
    g_autoptr(GError) error = NULL;
    const GArray *changes = world->transaction.changes;
    cr_assert(changes->len == 0 || store_commit(store, &head, changes, NULL, (WaitCallback){0}, &error), "%s",
              error ? error->message : "");
    world_forget(world);
}

static void assert_same(const Fleet *left, const Fleet *right)
{
    g_autofree char *mine = fleet_describe(left);
    g_autofree char *theirs = fleet_describe(right);
    cr_assert_str_eq(mine, theirs);
}

Test(store, a_fleet_loaded_or_followed_equals_the_live_one)
{
    g_autoptr(Simulation) simulation = simulation_new(7);
    g_autoptr(Fleet) follower = fleet_new(demand_queue_entries);
    Head followed = head;
    while (simulation->step < 600) {
        commit(simulation->world);
        if (simulation->step % 20 == 0) {
            Head loaded_head;
            g_autoptr(Fleet) loaded = database_load(&loaded_head);
            assert_same(loaded, simulation->world->fleet);
            cr_assert_str_eq(loaded_head.id, head.id);

            g_autoptr(GArray) changes = changes_new();
            cr_assert(store_follow(store, follower, &followed, changes, NULL));
            for (guint i = 0; i < changes->len; i++)
                fleet_apply(follower, &g_array_index(changes, Change, i));
            fleet_refresh(follower, NULL);
            assert_same(follower, simulation->world->fleet);
        }
        simulation_step(simulation);
    }
}

Test(store, one_commit_may_make_end_and_reuse_a_name)
{
    g_autoptr(World) world = world_new();
    world_pool(world, 8);
    world_team(world, "a", 8, "description: \"two\\nlines, 'quoted' \\\\ é\"");
    world_ask(world, "job", "a", 1, "");
    world_release(world, "job");
    world_ask(world, "job", "a", 2, "");
    world_release(world, "job");
    world_ask(world, "job", "a", 3, "");
    commit(world);

    g_autoptr(Fleet) loaded = database_load(&head);
    assert_same(loaded, world->fleet);
    g_autoptr(GPtrArray) ended = g_ptr_array_new_with_free_func(object_unref);
    cr_assert(store_read_ended(store, "job", NULL, 1, ended, NULL));
    cr_assert_eq(((Allocation *)ended->pdata[0])->demand.resources.gpu, 2 * ONE_GPU);

    g_autoptr(GArray) changes = changes_new();
    cr_assert(store_read_changes(store, head.revision - 4, 3, changes, NULL));
    cr_assert_eq(changes->len, 3);
    cr_assert_eq(g_array_index(changes, Change, 0).revision, head.revision - 3);
}

Test(store, a_commit_decided_against_an_old_or_foreign_head_changes_nothing)
{
    Head old = head;
    g_autoptr(World) world = world_new();
    commit(world);
    Head foreign = {head.revision, "11111111-1111-1111-1111-111111111111"};
    world_pool(world, 8);

    Head *heads[] = {&old, &foreign};
    for (size_t i = 0; i < G_N_ELEMENTS(heads); i++) {
        g_autoptr(GError) error = NULL;
        cr_assert_not(
            store_commit(store, heads[i], world->transaction.changes, NULL, (WaitCallback){0}, &error));
        cr_assert_eq(error->code, STORE_CONFLICT);
    }
    g_autoptr(Fleet) loaded = database_load(&head);
    cr_assert_null(fleet_pool(loaded, "p"));

    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) changes = changes_new();
    cr_assert_not(store_follow(store, loaded, &foreign, changes, &error));
    cr_assert_eq(error->code, STORE_DIVERGED);
}

Test(store, migrating_again_is_harmless_and_a_newer_schema_is_refused)
{
    cr_assert(store_migrate(store, NULL));
    cr_assert(query_run(store, &(Query){.sql = "INSERT INTO schema_migrations VALUES (999)"}, NULL));
    g_autoptr(GError) error = NULL;
    cr_assert_not(store_migrate(store, &error));
    cr_assert(strstr(error->message, "schema version 999"), "%s", error->message);
}
