#include "sentence.h"

void say(const Sentence *about, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    for (const char *mark; (mark = strchr(format, '%')); format = mark + strlen("%s")) {
        g_assert(mark[1] == 's');
        g_string_append_len(about->text, format, mark - format);
        g_string_append(about->text, va_arg(values, const char *));
    }
    va_end(values);
    g_string_append(about->text, format);
}
