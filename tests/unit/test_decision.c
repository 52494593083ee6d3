#include "expect.h"
#include "world.h"

#define GREEDY "resourceSharingConfig: {borrowLimit: unlimited}"

Test(decision, borrows_what_a_neighbour_leaves_idle)
{
    g_autoptr(World) world = world_new();
    world_pool(world, 11);
    world_team(world, "a", 6, "");
    world_team(world, "b", 5, "resourceSharingConfig: {borrowLimit: 100}");
    world_ask(world, "a1", "a", 2, "");
    world_ask(world, "b1", "b", 4, "");
    expect_text(world_reason(world, "team: b, resources: {gpu: 4}"),
                "b has 1 of its guaranteed 5 GPUs free in p and borrows 3 (limit 5)");
    expect_text(world_decide(world, "team: b, resources: {gpu: 6}"), "WAIT NO_IDLE_QUOTA");
    expect_text(world_decide(world, "team: b, resources: {gpu: 11}"), "REJECT EXCEEDS_LIMIT");
}

Test(decision, tries_pools_where_it_would_not_borrow_first_unless_they_are_listed)
{
    g_autoptr(World) world = world_new();
    world_pool(world, 8);
    world_apply(world, "[{kind: NodePool, name: q, acceleratorSpec: node},"
                       " {kind: TeamQuota, name: a, resources: {p: {gpu: 2}, q: {gpu: 3}}}]");
    expect_text(world_decide(world, "team: a, resources: {gpu: 2}"), "ADMIT p WITHIN_GUARANTEE");
    expect_text(world_decide(world, "team: a, resources: {gpu: 3}"), "ADMIT q WITHIN_GUARANTEE");
    expect_text(world_decide(world, "team: a, resources: {gpu: 3}, nodePools: [p, q]"), "ADMIT p BORROWING");
    expect_within(world_reason(world, "team: a, resources: {gpu: 1}, acceleratorType: nvidia-l4"),
                  "p has nvidia-h100-80gb, not nvidia-l4");
    expect_within(world_reason(world, "team: a, resources: {gpu: 1}, driverVersion: 570"),
                  "driver version of p is unknown");
}

Test(decision, sharing_multiplies_slots_but_not_quota_and_a_held_fraction_stays)
{
    g_autoptr(World) world = world_new();
    const char *sharing =
        "{kind: SharingConfig, name: s, gpuSharingStrategy: TIME_SHARING, maxSharedClientsPerGpu: %d}";
    world_apply(world, sharing, 4);
    world_apply(world, "{kind: NodePool, name: p, acceleratorSpec: node, sharingConfig: s}");
    world_team(world, "a", 2, "");
    cr_expect_eq(world_available(world, "a"), 8);
    expect_text(world_decide(world, "team: a, resources: {gpu: 1}"), "REJECT ONE_SHARED_SLOT");

    g_autoptr(Allocation) request = world_request(world, "name: x, team: a, resources: {slots: 1}, count: 2");
    cr_assert(world_submit(world, request));
    world_apply(world, sharing, 6);
    cr_expect_eq(world_available(world, "a"), 12 - 2 * 2);
    world_apply(world, sharing, 4);
    cr_expect_eq(world_available(world, "a"), 8 - 2);
}

Test(decision, a_quota_that_leaves_out_cpu_gets_it_in_proportion)
{
    g_autoptr(World) world = world_new();
    world_apply(world, "{kind: NodePool, name: p, acceleratorSpec: node, nodeResources: {cpu: 96}}");
    world_team(world, "a", 2, "");
    expect_text(world_decide(world, "team: a, resources: {gpu: 1, cpu: 24, memory: 9Ti}"),
                "ADMIT p WITHIN_GUARANTEE");
    expect_within(world_reason(world, "team: a, resources: {gpu: 1, cpu: 25}"), "never have more than 24");
}

Test(decision, work_that_cannot_be_preempted_stays_within_the_guarantee)
{
    g_autoptr(World) world = world_new();
    world_pool(world, 16);
    world_team(world, "a", 4, GREEDY);
    world_ask(world, "pinned", "a", 3, "preemptible: false");
    expect_text(world_decide(world, "team: a, resources: {gpu: 2}, preemptible: false"),
                "WAIT NON_PREEMPTIBLE_LIMIT");
    expect_text(world_decide(world, "team: a, resources: {gpu: 5}, preemptible: false"),
                "REJECT EXCEEDS_LIMIT");
    expect_text(world_decide(world, "team: a, resources: {gpu: 14}, priority: 9"), "WAIT NO_IDLE_QUOTA");
}

Test(decision, a_disabled_group_admits_nothing_but_still_lends)
{
    g_autoptr(World) world = world_new();
    world_pool(world, 8);
    world_team(world, "g", 4, "activationState: Disabled");
    world_team(world, "a", 4, "parent: g");
    world_team(world, "b", 4, GREEDY);
    expect_text(world_decide(world, "team: a, resources: {gpu: 1}"), "REJECT TEAM_DISABLED");
    cr_expect_eq(world_available(world, "b"), 8);
    expect_within(world_decide(world, "team: g, resources: {gpu: 1}"), "g is a group");
}

Test(victims, are_of_the_lowest_rank_then_the_fewest_gpus_then_the_fewest_then_the_newest)
{
    g_autoptr(World) world = world_new();
    world_pool(world, 16);
    world_team(world, "a", 16, "");
    world_team(world, "b", 0, GREEDY);
    world_ask(world, "old2", "b", 2, "");
    world_ask(world, "five", "b", 5, "");
    world_ask(world, "new2", "b", 2, "");
    world_ask(world, "four", "b", 4, "");
    world_ask(world, "dear3", "b", 3, "priority: 1");
    expect_text(world_decide(world, "team: a, resources: {gpu: 1}"), "PREEMPT p RECLAIMING new2");
    expect_text(world_decide(world, "team: a, resources: {gpu: 3}"), "PREEMPT p RECLAIMING four");
    expect_text(world_decide(world, "team: a, resources: {gpu: 7}"), "PREEMPT p RECLAIMING five new2");
    expect_text(world_decide(world, "team: a, resources: {gpu: 14}"),
                "PREEMPT p RECLAIMING dear3 five four new2");
}

Test(victims, among_many_alike_are_the_newest_that_their_teams_borrowed)
{
    g_autoptr(World) world = world_new();
    world_pool(world, 400);
    world_team(world, "lender", 300, "");
    for (int team = 0; team < 100; team++) {
        g_autofree char *name = g_strdup_printf("t%d", team);
        world_team(world, name, 1, GREEDY);
        for (int job = 0; job < 4; job++) {
            g_autofree char *job_name = g_strdup_printf("%s-%d", name, job);
            world_ask(world, job_name, name, 1, "");
        }
    }
    expect_text(world_decide(world, "team: lender, resources: {gpu: 4}"),
                "PREEMPT p RECLAIMING t98-3 t99-1 t99-2 t99-3");

    g_autoptr(Allocation) everything = world_request(world, "team: lender, resources: {gpu: 300}");
    g_auto(Decision) decision = decide(world->fleet, everything, 0);
    cr_assert(decision.victims);
    cr_expect_eq(decision.victims->len, 300);
}
