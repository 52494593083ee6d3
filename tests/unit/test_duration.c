#include "duration.h"

#include <criterion/criterion.h>
#include <glib.h>

Test(duration, units_add_up)
{
    static const struct {
        const char *text;
        int64_t seconds;
    } CASES[] = {{"0s", 0},     {"90s", 90},     {"30m", 1800},    {"2h", 7200},
                 {"1d", 86400}, {"1h30m", 5400}, {"1w08s", 604808}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        int64_t seconds = -1;
        cr_expect(duration_parse(CASES[i].text, &seconds) && seconds == CASES[i].seconds, "%s",
                  CASES[i].text);
    }
}

Test(duration, what_could_mean_something_else_is_refused)
{
    static const char *const TEXTS[] = {"",
                                        "h",
                                        "90",
                                        "1h30",
                                        "1M",
                                        "500ms",
                                        "1.5h",
                                        "-1h",
                                        "1h 30m",
                                        "99999999999999999999s",
                                        "999999999999999999d"};
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
        int64_t seconds = 0;
        cr_expect_not(duration_parse(TEXTS[i], &seconds), "%s", TEXTS[i]);
    }
}
