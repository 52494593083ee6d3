#include "command.h"

int command_fail(int status, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    g_printerr("allot: %s\n", message);
    return status;
}
