#include "sentence.h"

void say(const Sentence *about, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    /* Nearly all conversions are %s, and printf would add a twentieth to the cost of an evaluation. */
    const char *mark;
    for (; (mark = strchr(format, '%')) && mark[1] == 's'; format = mark + strlen("%s")) {
        g_string_append_len(about->text, format, mark - format);
        g_string_append(about->text, va_arg(values, const char *));
    }
    if (mark)
        g_string_append_vprintf(about->text, format, values);
    else
        g_string_append(about->text, format);
    va_end(values);
}
