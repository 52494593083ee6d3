#include "expect.h"
#include "world.h"

Test(configure, a_rule_between_objects_holds_from_every_side)
{
    g_autoptr(World) world = world_new();
    world_apply(world, "[{kind: NodePool, name: p, acceleratorSpec: node, sharingConfig: s},"
                       " {kind: SharingConfig, name: s, gpuPartitionSize: 1g.10gb},"
                       " {kind: SharingConfig, name: other, gpuPartitionSize: 1g.5gb}]");
    static const char *const WRITES[][2] = {
        {"{kind: SharingConfig, name: s, gpuPartitionSize: 1g.5gb}", "/gpuPartitionSize: "},
        {"{kind: NodePool, name: p, acceleratorSpec: node, sharingConfig: other}", "/sharingConfig: "},
        {"{kind: AcceleratorSpec, name: node, type: nvidia-l4}", "/type: "},
        {"{kind: AcceleratorType, name: nvidia-h100-80gb}", "/migProfiles: "},
    };
    g_autofree char *before = fleet_describe(world->fleet);
    for (size_t i = 0; i < G_N_ELEMENTS(WRITES); i++) {
        cr_expect_not(world_try(world, "%s", WRITES[i][0]));
        expect_within(world_errors(world), WRITES[i][1]);
        g_autofree char *after = fleet_describe(world->fleet);
        expect_text(after, before);
    }
}

Test(configure, children_cannot_have_more_than_their_parent_or_the_pool)
{
    g_autoptr(World) world = world_new();
    world_pool(world, 8);
    world_team(world, "g", 6, "");
    world_team(world, "a", 4, "parent: g");
    cr_expect_not(world_try(world, "{kind: TeamQuota, name: b, parent: g, resources: {p: {gpu: 3}}}"));
    expect_text(world_errors(world),
                "/resources/p/gpu: the children of g would be guaranteed 7 GPUs in p, but g has only 6 GPUs");
    cr_expect_not(world_try(world, "{kind: TeamQuota, name: g}"));
    cr_expect_not(world_try(world, "{kind: NodePool, name: p, acceleratorSpec: node, capacity: {gpu: 5}}"));
    expect_within(world_errors(world), "/capacity: quotas would be guaranteed 6 GPUs");
}

Test(configure, a_shortfall_of_nodes_is_only_a_warning)
{
    g_autoptr(World) world = world_new();
    world_apply(world,
                "[{kind: NodePool, name: p, acceleratorSpec: node}, {kind: Node, name: n, nodePool: p}]");
    world_team(world, "a", 12, "");
    expect_within(world_warnings(world), "its nodes have only 8 GPUs");
    cr_expect_eq(world_available(world, "a"), 8);
    world_apply(world, "{kind: Node, name: n, nodePool: p, schedulable: false}");
    expect_text(world_decide(world, "team: a, resources: {gpu: 8}"), "WAIT NO_CAPACITY");
    expect_text(world_decide(world, "team: a, resources: {gpu: 9}"), "REJECT EXCEEDS_CAPACITY");
}

Test(configure, the_quotas_stay_a_tree_of_bounded_depth)
{
    g_autoptr(World) world = world_new();
    cr_expect_not(
        world_try(world, "[{kind: TeamQuota, name: a, parent: b}, {kind: TeamQuota, name: b, parent: a}]"));
    expect_within(world_errors(world), "/0/parent: parent b makes a cycle");
    world_apply(world, "{kind: TeamQuota, name: q1}");
    for (int depth = 2; depth <= MAX_TREE_DEPTH; depth++)
        world_apply(world, "{kind: TeamQuota, name: q%d, parent: q%d}", depth, depth - 1);
    cr_expect_not(
        world_try(world, "[{kind: TeamQuota, name: top}, {kind: TeamQuota, name: q1, parent: top}]"));
    expect_within(world_errors(world), "/1/parent: q16 would be more than 16 levels deep");
}

Test(configure, a_team_with_allocations_gains_no_children_and_is_not_deleted)
{
    g_autoptr(World) world = world_new();
    world_pool(world, 8);
    world_team(world, "a", 4, "");
    world_ask(world, "job", "a", 1, "");
    cr_expect_not(world_try(world, "{kind: TeamQuota, name: b, parent: a}"));
    cr_expect_not(world_delete(world, KIND_TEAM_QUOTA, "a"));
    expect_within(world_errors(world), "used by allocation job");
    cr_expect_not(world_delete(world, KIND_NODE_POOL, "p"));
    expect_within(world_errors(world), "used by team quota a, allocation job");
}

Test(configure, defaults_spelled_out_change_nothing)
{
    g_autoptr(World) world = world_new();
    world_apply(world, "[{kind: SharingConfig, name: s}, {kind: TeamQuota, name: a}]");
    int64_t revision = fleet_revision(world->fleet);
    world_apply(
        world,
        "[{kind: SharingConfig, name: s, maxSharedClientsPerGpu: 1},"
        " {kind: AcceleratorSpec, name: node, type: nvidia-h100-80gb, count: 8, driverVersion: default},"
        " {kind: TeamQuota, name: a, labels: {}, resourceSharingConfig: {strategy: LendandBorrow, "
        "borrowLimit: 50}}]");
    cr_expect_eq(fleet_revision(world->fleet), revision);
}

Test(configure, the_largest_amounts_do_not_overflow)
{
    g_autoptr(World) world = world_new();
    world_apply(world, "{kind: NodePool, name: p, acceleratorSpec: node, coveredResources: [memory]}");
    g_autoptr(GString) teams = g_string_new("[");
    for (int i = 0; i < 70; i++)
        g_string_append_printf(teams, "{kind: TeamQuota, name: t%d, resources: {p: {memory: 256Pi}}},", i);
    cr_expect_not(world_try(world, "%s]", teams->str));
    expect_within(world_errors(world), "more than allot can count");

    world_apply(world, "{kind: TeamQuota, name: a, resources: {p: {memory: 256Pi}}, resourceSharingConfig: "
                       "{borrowLimit: 10000}}");
    expect_text(world_decide(world, "team: a, resources: {memory: 256Pi}"), "ADMIT p WITHIN_GUARANTEE");
    expect_within(world_decide(world, "team: a, resources: {memory: 256Pi}, count: 100000"), "/count: ");
}
