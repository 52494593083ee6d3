#include "bounds.h"
#include "expect.h"
#include "yaml_in.h"
#include "yaml_out.h"

static void expect_yaml(const char *json, const char *wanted)
{
    json_auto_t *value = json_loads(json, 0, NULL);
    g_autofree char *text = yaml_write(value);
    expect_text(text, wanted);
}

Test(yaml_out, writes_blocks_in_the_order_given)
{
    expect_yaml("{\"b\": [1, {\"c\": true}], \"a\": null, \"none\": [], \"empty\": {}, \"word\": \"café\"}",
                "b:\n- 1\n- c: true\na: null\nnone: []\nempty: {}\nword: café\n");
}

Test(yaml_out, writes_reals_that_stay_reals)
{
    expect_yaml("[0.1, 2.0, 1e20, 0.30000000000000004]", "- 0.1\n- 2.0\n- 1.0e+20\n- 0.30000000000000004\n");
}

Test(yaml_out, quotes_strings_that_look_like_other_types)
{
    const char *texts[] = {"470.10", "0x1F", "1e3", "-4",   ".inf", "12:30", "2024-01-02", "true",
                           "No",     "OFF",  "y",   "null", "~",    "",      "<<"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *json = g_strdup_printf("{\"%s\": \"%s\"}", texts[i], texts[i]);
        json_auto_t *value = json_loads(json, 0, NULL);
        g_autofree char *text = yaml_write(value);
        g_autofree char *wanted = g_strdup_printf("\"%s\": \"%s\"\n", texts[i], texts[i]);
        expect_text(text, wanted);
    }
}

Test(yaml_out, strings_that_look_like_syntax_are_read_back_whole)
{
    json_auto_t *value = json_pack("[ssssssssssssss]", "a: b", "a #b", "[a]", "{a}", "*a", "&a", "!a", " a ",
                                   "---", "'\"", "one\ntwo", " indented\n\n", "tab\tand\r\n", "\x01");
    g_autofree char *text = yaml_write(value);
    g_auto(Problems) problems = PROBLEMS_INIT;
    json_auto_t *again = yaml_read(text, strlen(text), MAX_VALUES, &problems);
    cr_expect(json_equal(value, again), "%s", text);
}
