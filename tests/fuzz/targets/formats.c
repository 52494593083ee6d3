/* Vendors' files: imported, applied and exported, or judged as a job. */
#include "property.h"
#include "sandbox.h"
#include "tree_mutator.h"

static const ImportOptions OPTIONS[] = {
    {0},
    {.team = "asr", .name = "sliced"},
    {.cluster = "east", .team = "New Team", .name = "New Name", .accelerator_type = "nvidia-tesla-a100"},
};

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, char ***argv)
{
    tree_mutator_start(*argv);
    return 0;
}

/* Whether the fleet took it. */
static bool import(Sandbox *sandbox, const Format *format, const json_t *file, const ImportOptions *options)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    json_auto_t *items = format_import(format, file, options, sandbox->fleet, &problems);
    require_explained(items != NULL, &problems);
    if (!items || !sandbox_apply(sandbox, items))
        return false;

    json_auto_t *again = format_import(format, file, options, sandbox->fleet, &problems);
    REQUIRE(again, "refused the second time: %s", first_error(&problems));
    sandbox_reapply(sandbox, again);
    return true;
}

static void judge(Sandbox *sandbox, const json_t *job, const ImportOptions *options)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    json_auto_t *request = format_request(format_named("batch"), job, options, sandbox->fleet, &problems);
    require_explained(request != NULL, &problems);
    if (!request)
        return;
    json_object_set_new(request, "team", json_string("asr"));
    sandbox_allocate(sandbox, request);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    json_auto_t *file = input_document(data, size);
    if (!file)
        return 0;
    json_auto_t *untouched = json_deep_copy(file);
    /* The size chooses, so that an input is a plain file that the server could be sent. */
    const ImportOptions *options = &OPTIONS[size % G_N_ELEMENTS(OPTIONS)];
    const Format *other = all_formats()->pdata[size / G_N_ELEMENTS(OPTIONS) % all_formats()->len];

    g_auto(Sandbox) sandbox = sandbox_open();
    judge(&sandbox, file, options);
    FOR_EACH_POINTER (const Format, format, all_formats()) {
        if (import(&sandbox, format, file, options)) {
            sandbox_export(&sandbox, format);
            sandbox_export(&sandbox, other);
        }
    }
    /* The writer imports the same document again when it has to decide anew. */
    REQUIRE(json_equal(file, untouched), "an import changed the file that it read");
    return 0;
}
