#include "property.h"

#include "encode.h"

char *input_text(const uint8_t *data, size_t size)
{
    return g_strndup((const char *)data, strnlen((const char *)data, size));
}

static void require_readable(const GArray *list)
{
    if (!list)
        return;
    for (guint i = 0; i < list->len; i++) {
        const Problem *problem = &g_array_index(list, Problem, i);
        REQUIRE(*problem->detail, "the problem at \"%s\" says nothing", problem->pointer);
        REQUIRE(!*problem->pointer || *problem->pointer == '/', "%s is no JSON Pointer", problem->pointer);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    problems_encode(text, NULL, list);
    json_auto_t *sent = json_loadb(text->str, text->len, 0, NULL);
    REQUIRE(sent, "these problems are not JSON: %s", text->str);
}

void require_explained(bool accepted, const Problems *problems)
{
    REQUIRE(accepted || problems_any(problems), "refused without a problem");
    REQUIRE(!accepted || !problems_any(problems), "accepted, although %s", first_error(problems));
    require_readable(problems->errors);
    require_readable(problems->warnings);
}

const char *first_error(const Problems *problems)
{
    return problems->errors ? g_array_index(problems->errors, Problem, 0).detail : "no error";
}
