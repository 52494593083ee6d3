#include "test_formats_fixture.h"

#include "catalogue.h"
#include "configure.h"
#include "demand.h"
#include "encode.h"

static Fleet *fleet;
static Problems last_problems;

void importing_start(void)
{
    fleet = fleet_new(demand_queue_entries);
    g_auto(Transaction) transaction = transaction_begin(fleet, SECOND, "test");
    catalogue_install(&transaction);
    fleet_refresh(fleet, NULL);
}

void importing_stop(void)
{
    g_clear_pointer(&fleet, fleet_free);
    problems_clear(&last_problems);
}

const Fleet *importing_fleet(void)
{
    return fleet;
}

static json_t *parse(const char *quoted)
{
    g_autofree char *text = g_strdelimit(g_strdup(quoted), "'", '"');
    json_error_t error;
    json_t *document = json_loads(text, JSON_DECODE_ANY, &error);
    cr_assert_not_null(document, "%s in %s", error.text, text);
    return document;
}

static char *describe(const GArray *problems)
{
    GString *text = g_string_new(NULL);
    problems_encode(text, NULL, problems);
    return g_string_free(text, FALSE);
}

/* Returns the number of changes. */
static guint apply(const json_t *documents)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    g_autoptr(GArray) edits = edits_new();
    for (size_t i = 0; i < json_array_size(documents); i++) {
        g_autoptr(Object) object =
            object_decode_any(json_array_get(documents, i), FORM_PUBLIC, "", &problems);
        cr_assert_not_null(object);
        edits_add(edits, object, false, "");
    }
    g_auto(Transaction) transaction = transaction_begin(fleet, SECOND, "test");
    bool applied = configure(&transaction, edits, &problems);
    g_autofree char *errors = describe(problems.errors);
    cr_assert(applied, "not applied: %s", errors);
    return transaction.changes->len;
}

void given_objects(const char *documents)
{
    json_auto_t *parsed = parse(documents);
    apply(parsed);
}

static json_t *translate(const char *format, const ImportCase *input, Problems *problems)
{
    json_auto_t *document = parse(input->file);
    problems_clear(problems);
    return format_import(format_named(format), document, &input->with, fleet, problems);
}

void importing_succeeds(const char *format, const ImportCase *input)
{
    json_auto_t *documents = translate(format, input, &last_problems);
    g_autofree char *errors = describe(last_problems.errors);
    cr_assert_not_null(documents, "refused: %s", errors);
    apply(documents);

    g_auto(Problems) problems = PROBLEMS_INIT;
    json_auto_t *again = translate(format, input, &problems);
    cr_assert_not_null(again, "refused the second time");
    cr_expect_eq(apply(again), 0, "importing again changed something");
}

static bool mentions(const GArray *problems, const char *pointer, const char *words)
{
    for (guint i = 0; problems && i < problems->len; i++) {
        const Problem *problem = &g_array_index(problems, Problem, i);
        if ((!pointer || g_str_equal(problem->pointer, pointer)) && strstr(problem->detail, words))
            return true;
    }
    return false;
}

void importing_fails(const char *format, const char *pointer, const char *words, const ImportCase *input)
{
    json_auto_t *documents = translate(format, input, &last_problems);
    g_autofree char *errors = describe(last_problems.errors);
    cr_expect(!documents && mentions(last_problems.errors, pointer, words),
              "wanted \"%s\" at \"%s\", but got %s", words, pointer, errors);
}

void expect_stored(Kind kind, const char *name, const char *fields)
{
    cr_assert(is_stored(kind, name), "there is no %s %s", KINDS[kind].noun, name);
    json_auto_t *stored = object_document(fleet_get(fleet, kind, name));
    g_autofree char *text = json_dumps(stored, JSON_COMPACT);
    json_auto_t *expected = parse(fields);
    const char *field;
    json_t *wanted;
    json_object_foreach (expected, field, wanted) {
        const json_t *value = json_object_get(stored, field);
        cr_expect(json_equal(value ? value : json_null(), wanted), "wanted the %s of %s, but got %s", field,
                  fields, text);
    }
}

bool is_stored(Kind kind, const char *name)
{
    return fleet_get(fleet, kind, name) != NULL;
}

bool import_warned(const char *words)
{
    return mentions(last_problems.warnings, NULL, words);
}
