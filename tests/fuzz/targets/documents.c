/* JSON and YAML, read as each route reads them, and applied to a fleet. */
#include "decode.h"
#include "property.h"
#include "sandbox.h"
#include "scalar.h"
#include "tree_mutator.h"
#include "yaml_out.h"

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, char ***argv)
{
    tree_mutator_start(*argv);
    return 0;
}

/* YAML's scalars are read as text. */
static bool means_the_same(const json_t *written, const json_t *read)
{
    const char *key;
    size_t index;
    json_t *inner;
    json_object_foreach ((json_t *)written, key, inner)
        if (!means_the_same(inner, json_object_get(read, key)))
            return false;
    json_array_foreach (written, index, inner)
        if (!means_the_same(inner, json_array_get(read, index)))
            return false;
    if (json_is_real(written))
        return json_is_string(read) &&
               g_ascii_strtod(json_string_value(read), NULL) == json_real_value(written);
    g_autofree char *text = scalar_text(written);
    if (text)
        return g_strcmp0(text, json_string_value(read)) == 0;
    return read && json_typeof(written) == json_typeof(read) &&
           json_object_size(written) == json_object_size(read) &&
           json_array_size(written) == json_array_size(read);
}

static void require_survives_yaml(const json_t *document)
{
    if (json_is_null(document))
        return;
    g_autofree char *text = yaml_write(document);
    g_auto(Problems) problems = PROBLEMS_INIT;
    json_auto_t *read = document_parse(text, strlen(text), SYNTAX_YAML, &problems);
    /* A tag such as !Ref, and a stream of documents, each become a level that the input did not count. */
    if (!read && strstr(first_error(&problems), "levels deep"))
        return;
    REQUIRE(means_the_same(document, read), "this reads back otherwise (%s):\n%s", first_error(&problems),
            text);
}

static void read_as_heartbeat(const json_t *document)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    NodeReport report;
    record_init(NODE_REPORT_FIELDS, memset(&report, 0, sizeof report));
    record_decode(NODE_REPORT_FIELDS, &report, document, "", &problems);
    record_clear(NODE_REPORT_FIELDS, &report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    json_auto_t *document = input_document(data, size);
    if (!document)
        return 0;
    require_survives_yaml(document);

    g_auto(Sandbox) sandbox = sandbox_open();
    if (member_named(document, "hardware")) {
        read_as_heartbeat(document);
    } else if (member_named(document, "team") && !member_named(document, "kind")) {
        sandbox_allocate(&sandbox, document);
    } else if (sandbox_apply(&sandbox, document)) {
        /* To delete an object and write it is refused only once it exists. */
        if (!member_named(document, "delete"))
            sandbox_reapply(&sandbox, document);
        sandbox_export(&sandbox, all_formats()->pdata[size % all_formats()->len]);
    }
    return 0;
}
