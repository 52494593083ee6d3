#include "sentence.h"

#include "quantity.h"

void say(const Sentence *sentence, const char *format, ...)
{
    GString *text = sentence->text;
    va_list values;
    va_start(values, format);
    for (const char *field; (field = strchr(format, '{')); format = field + strlen("{x}")) {
        g_string_append_len(text, format, field - format);
        if (field[1] == 's')
            g_string_append(text, va_arg(values, const char *));
        else if (field[1] == 'i')
            quantity_append(text, va_arg(values, int64_t), 0);
        else if (field[1] == 'p')
            g_string_append(text, sentence->pool->name);
        else
            (field[1] == 'A' ? units_describe : units_describe_briefly)(
                text, va_arg(values, int64_t), sentence->resource, sentence->pool->slots_per_gpu);
    }
    va_end(values);
    g_string_append(text, format);
}
