#include "json_out.h"

#include "append.h"
#include "quantity.h"

#include <time.h>

static void separate(GString *out)
{
    /* Lines of JSON and server-sent events put values after a newline or a space. */
    char last = out->len ? out->str[out->len - 1] : '[';
    if (last != '{' && last != '[' && last != ':' && last != '\n' && last != ' ')
        g_string_append_c(out, ',');
}

void out_value(GString *out, const char *key)
{
    separate(out);
    if (!key)
        return;
    size_t length = strlen(key);
    char *start = append_room(out, length + 3);
    *start = '"';
    char *end = mempcpy(start + 1, key, length);
    end[0] = '"';
    end[1] = ':';
}

static const bool NEEDS_ESCAPE[256] = {[0 ... ' ' - 1] = true, ['"'] = true, ['\\'] = true};

static void append_quoted(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    while (*text) {
        const char *plain = text;
        while (!NEEDS_ESCAPE[(unsigned char)*text])
            text++;
        append_bytes(out, plain, (size_t)(text - plain));
        if (*text == '"' || *text == '\\')
            g_string_append_printf(out, "\\%c", *text++);
        else if (*text)
            g_string_append_printf(out, "\\u%04x", (unsigned)*text++);
    }
    g_string_append_c(out, '"');
}

void out_object(GString *out, const char *key)
{
    out_value(out, key);
    g_string_append_c(out, '{');
}

void out_end_object(GString *out)
{
    g_string_append_c(out, '}');
}

void out_array(GString *out, const char *key)
{
    out_value(out, key);
    g_string_append_c(out, '[');
}

void out_end_array(GString *out)
{
    g_string_append_c(out, ']');
}

void out_key(GString *out, const char *key)
{
    separate(out);
    append_quoted(out, key);
    g_string_append_c(out, ':');
}

void out_text(GString *out, const char *key, const char *text)
{
    if (!text)
        return;
    out_value(out, key);
    append_quoted(out, text);
}

void out_integer(GString *out, const char *key, int64_t value)
{
    out_decimal(out, key, value, 0);
}

void out_decimal(GString *out, const char *key, int64_t value, int decimals)
{
    out_value(out, key);
    char text[QUANTITY_TEXT_BYTES];
    const char *start = quantity_prepend(text + sizeof text, value, decimals);
    append_bytes(out, start, (size_t)(text + sizeof text - start));
}

void out_flag(GString *out, const char *key, bool value)
{
    out_value(out, key);
    append_text(out, value ? "true" : "false");
}

void out_time(GString *out, const char *key, int64_t time)
{
    if (time == 0)
        return;
    /* Times that are written together are mostly in one second. */
    static _Thread_local struct {
        time_t seconds;
        size_t length;
        char text[64];
    } last;
    if (last.length == 0 || last.seconds != time / 1000) {
        struct tm parts;
        last.seconds = time / 1000;
        last.length =
            strftime(last.text, sizeof last.text, "\"%Y-%m-%dT%H:%M:%S.", gmtime_r(&last.seconds, &parts));
    }
    out_value(out, key);
    append_bytes(out, last.text, last.length);
    for (int place = 100; place > 0; place /= 10)
        g_string_append_c(out, (char)('0' + time / place % 10));
    append_text(out, "Z\"");
}
