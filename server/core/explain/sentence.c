#include "sentence.h"

#include "append.h"
#include "quantity.h"

void say(const Sentence *sentence, const char *format, ...)
{
    GString *text = sentence->text;
    va_list values;
    va_start(values, format);
    for (const char *field; (field = strchr(format, '{')); format = field + strlen("{x}")) {
        append_bytes(text, format, (size_t)(field - format));
        if (field[1] == 's')
            append_text(text, va_arg(values, const char *));
        else if (field[1] == 'i')
            quantity_append(text, va_arg(values, int64_t), 0);
        else if (field[1] == 'p')
            append_text(text, sentence->pool->name);
        else
            (field[1] == 'A' ? units_describe : units_describe_briefly)(
                text, va_arg(values, int64_t), sentence->resource, sentence->pool->slots_per_gpu);
    }
    va_end(values);
    append_text(text, format);
}
