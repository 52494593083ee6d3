#include "kubernetes_object.h"

#include "decode.h"
#include "member.h"
#include "spelling.h"

bool kubernetes_is_kind(Part document, const char *kind)
{
    const char *written = json_string_value(member_named(document.json, "kind"));
    return written && spelled_alike(written, kind);
}

Part kubernetes_items(Part document)
{
    const char *kind = member_text(document.json, "kind");
    Part items = kind && g_str_has_suffix(kind, "List") ? part_entry(document, "items") : document;
    return json_is_array(items.json) ? items : part_root(NULL, document.problems);
}

Part kubernetes_cloud_spec(Part document, const char *api_group)
{
    const char *version = member_text(document.json, "apiVersion");
    if (!api_group || !version || !g_str_has_prefix(version, api_group))
        return part_root(NULL, document.problems);
    Part spec = part_entry(document, "spec");
    Part for_provider = part_entry(spec, "forProvider");
    return for_provider.json ? for_provider : spec;
}

json_t *kubernetes_named_spec(Part document, Part spec)
{
    const json_t *metadata = json_object_get(document.json, "metadata");
    const char *name = member_text(spec.json, "resourceID");
    if (!name)
        name = member_text(json_object_get(metadata, "annotations"), "crossplane.io/external-name");
    json_t *named = json_copy((json_t *)spec.json);
    if (!member_named(named, "name"))
        member_set_text(named, "name", name ? name : member_text(metadata, "name"));
    return named;
}
