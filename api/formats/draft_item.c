#include "draft_item.h"

#include "scalar.h"

bool draft_item_begin(Draft *draft, Part source, const char *noun, const char *name)
{
    draft_item_end(draft);
    g_autofree char *item = g_strjoin(" ", source.pointer, name, NULL);
    const char *reason = member_text(draft->passed_over, item);
    if (reason) {
        part_warn(source, "%s %s is passed over: %s", noun, name ? name : "without a name", reason);
        return false;
    }
    draft->item = g_steal_pointer(&item);
    draft->item_count++;
    return true;
}

void draft_item_end(Draft *draft)
{
    g_clear_pointer(&draft->item, g_free);
}

void draft_item_decline(const Draft *draft, Part part, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *why = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *value = scalar_describe(part.json);
    g_autofree char *reason = g_strdup_printf("%s is %s, but %s", part.name, value, why);
    part_refuse(part, "%s", reason);
    if (draft->item && !json_object_get(draft->declined, draft->item))
        member_set_text(draft->declined, draft->item, reason);
}
