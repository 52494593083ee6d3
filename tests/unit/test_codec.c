#include "document.h"
#include "encode.h"
#include "expect.h"
#include "patch.h"
#include "signature.h"

static char result[4096];

static const char *first_error(const Problems *problems)
{
    const Problem *first = &g_array_index(problems->errors, Problem, 0);
    g_snprintf(result, sizeof result, "%s: %s", first->pointer, first->detail);
    return result;
}

/* The document as allot would write it again, or its first error. */
static const char *reread(const char *text, Syntax syntax)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    json_auto_t *document = document_parse(text, strlen(text), syntax, &problems);
    g_autoptr(Object) object = document ? object_decode_any(document, FORM_PUBLIC, "", &problems) : NULL;
    if (problems_any(&problems))
        return first_error(&problems);
    g_autoptr(GString) out = g_string_new(NULL);
    object_encode(out, NULL, object, FORM_PUBLIC);
    g_strlcpy(result, out->str, sizeof result);
    return g_strdelimit(result, "\"", '\'');
}

Test(codec, takes_the_spellings_that_people_and_vendors_use)
{
    const char *clean =
        "{'kind':'SharingConfig','name':'s','gpuSharingStrategy':'TIME_SHARING','maxSharedClientsPerGpu':4}";
    expect_text(reread("\xEF\xBB\xBF{\"Kind\":\"SharingConfig\",\r\n\"Name\":\"s\",\"GpuSharingStrategy\":"
                       "\"time-sharing\","
                       "\"maxSharedClientsPerGpu\":\"4\",\"gpuPartitionSize\":null}",
                       SYNTAX_JSON),
                clean);
    expect_text(reread("\xEF\xBB\xBF---\r\n---\r\nkind: SharingConfig\r\nname: s\r\ngpu_sharing_strategy: "
                       "TIME_SHARING\r\n"
                       "maxSharedClientsPerGpu: 4.0\r\ngpuPartitionSize: ''\r\n---\r\n",
                       SYNTAX_YAML),
                clean);
}

Test(codec, keeps_a_version_as_it_was_typed_or_asks_for_quotes)
{
    expect_within(reread("{kind: AcceleratorSpec, name: s, type: t, driverVersion: 470.10}", SYNTAX_YAML),
                  "'470.10'");
    expect_within(
        reread("{\"kind\":\"AcceleratorSpec\",\"type\":\"t\",\"driverVersion\":470.10}", SYNTAX_JSON),
        "in quotes");
}

Test(codec, takes_only_times_that_it_can_read_back)
{
    expect_within(reread("{kind: Token, role: admin, expiresAt: '9999-12-31T23:59:59.999Z'}", SYNTAX_YAML),
                  "'9999-12-31T23:59:59.999Z'");
    expect_within(reread("{kind: Token, role: admin, expiresAt: '9999-12-31T23:59:59.9999Z'}", SYNTAX_YAML),
                  "before the year 10000");
    expect_within(reread("{kind: Token, role: admin, expiresAt: '9999-12-31T20:00:00-05:00'}", SYNTAX_YAML),
                  "before the year 10000");
}

Test(codec, names_the_field_and_the_cause)
{
    static const char *const CASES[][2] = {
        {"{kind: TeamQuota, resources: {a/b: {gpus: 1}}}",
         "/resources/a~1b/gpus: resources.a/b.gpus is not a known field; did you mean gpu?"},
        {"{kind: TeamQuota, resources: {p: {gpu: -1}}}",
         "/resources/p/gpu: resources.p.gpu is \"-1\", but it must be from 0 to 1000000"},
        {"{kind: TeamQuota, resources: {p: {gpu: 1, slots: 2}}}", "cannot be given beside gpu"},
        {"{kind: TeamQuota, resources: {p: {memory: 512m}}}", "thousandths of a byte"},
        {"{kind: TeamQuota, parent: a, Parent: b}", "given twice"},
        {"{kind: TeamQuota, fairShareWeight: 1.5}", "whole number"},
        {"{kind: TeamQuota, name: Upper}", "lower-case"},
        {"{kind: Node, name: n}", "/nodePool: nodePool is required"},
        {"{kind: Pod}", "must be one of AcceleratorType"},
        {"a: 1\na: 2", "line 2: the key \"a\" appears twice"},
        {"a: \"\\0\"", "NUL"},
        {"# nothing\n", "empty"},
        {"kind:\xC2\xA0Node\nname: n", "no-break space"},
        {"labels:\n\ta: b", "starts with a tab"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        expect_within(reread(CASES[i][0], SYNTAX_YAML), CASES[i][1]);
}

Test(codec, text_stays_text)
{
    g_autoptr(Object) cluster = object_new(KIND_CLUSTER);
    cluster->description = g_strdup("\"}\\ \n\t\x01 é: ");
    json_auto_t *document = object_document(cluster);
    expect_text(json_string_value(json_object_get(document, "description")), cluster->description);
}

Test(codec, aliases_and_merges_work_within_a_limit)
{
    expect_within(
        reread("{kind: TeamQuota, resources: {a: &x {gpu: 1, cpu: 2}, b: {<<: *x, gpu: 3}}}", SYNTAX_YAML),
        "'b':{'gpu':3,'cpu':2}");
    g_autoptr(GString) bomb = g_string_new("a0: &a0 [x, x, x, x, x, x, x, x]\n");
    for (int level = 1; level < 12; level++) {
        g_string_append_printf(bomb, "a%d: &a%d [", level, level);
        for (int i = 0; i < 50; i++)
            g_string_append_printf(bomb, "*a%d,", level - 1);
        g_string_append(bomb, "]\n");
    }
    expect_within(reread(bomb->str, SYNTAX_YAML), "with its aliases expanded");
    g_autofree char *deep = g_strnfill(5000, '[');
    expect_within(reread(deep, SYNTAX_YAML), "nested more than 64");
    expect_within(reread(deep, SYNTAX_JSON), "nested more than 64");
}

Test(codec, a_patch_in_another_spelling_changes_the_same_field)
{
    g_autoptr(Object) quota = object_new(KIND_TEAM_QUOTA);
    json_auto_t *patch = json_pack("{s{si}sn}", "ResourceSharingConfig", "BorrowLimit", 7, "FairShareWeight");
    json_auto_t *patched = object_patch(quota, patch);
    json_auto_t *wanted = json_pack("{sssi}", "strategy", "LendAndBorrow", "borrowLimit", 7);
    cr_expect(json_equal(json_object_get(patched, "resourceSharingConfig"), wanted));
    cr_expect_null(member_named(patched, "fairShareWeight"));
}

Test(secret, is_equal_only_to_itself)
{
    cr_expect(secret_equal("abc", "abc"));
    const char *others[] = {"", "ab", "abca", "abd", "ABC"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        cr_expect_not(secret_equal(others[i], "abc"), "%s", others[i]);
    g_autofree char *made = secret_new(WEBHOOK_SECRET_PREFIX, false);
    cr_expect(webhook_secret_is_valid(made));
    cr_expect_not(webhook_secret_is_valid("whsec_c2hvcnQ="));
    made[10] = '!';
    cr_expect_not(webhook_secret_is_valid(made));
}
