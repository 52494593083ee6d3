#include "dashed_name.h"

#define DIGEST_LENGTH 8

char *dashed_name(const char *name, NameRule rule)
{
    const char *prefix = rule.needs_letter_first && !g_ascii_isalpha(*name) ? "gpu-" : "";
    if (!*prefix && !strpbrk(name, "._") && strlen(name) <= rule.longest)
        return g_strdup(name);
    g_autofree char *dashed = g_strdelimit(g_strconcat(prefix, name, NULL), "._", '-');
    return g_strdup_printf("%.*s-%0*x", (int)rule.longest - DIGEST_LENGTH - 1, dashed, DIGEST_LENGTH,
                           g_str_hash(name));
}

const char *dashed_name_origin(const Fleet *fleet, Kind kind, const char *written, NameRule rule)
{
    const char *last_dash = written ? strrchr(written, '-') : NULL;
    if (!last_dash || strlen(last_dash + 1) != DIGEST_LENGTH || fleet_get(fleet, kind, written))
        return written;
    FOR_EACH_NODE (node, fleet_objects(fleet, kind)) {
        g_autofree char *exported = dashed_name(g_tree_node_key(node), rule);
        if (g_str_equal(exported, written))
            return g_tree_node_key(node);
    }
    return written;
}
