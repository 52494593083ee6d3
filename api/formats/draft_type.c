#include "draft_type.h"

#include "draft_item.h"
#include "legal_name.h"

/* Models that are sold under a name that neither their own nor a product name gives away. */
static const struct {
    const char *model;
    const char *type;
} ALIASES[] = {
    {"a100-40gb", "nvidia-tesla-a100"},
    {"h100", "nvidia-h100-80gb"},
    {"h100-mega-80gb", "nvidia-h100-80gb"},
};

static const char *after_prefix(const char *text, const char *prefix)
{
    return g_str_has_prefix(text, prefix) ? text + strlen(prefix) : text;
}

/* A name without its brands: "Tesla T4" and nvidia-tesla-t4 are both t4. */
static char *model_of(const char *name)
{
    g_autofree char *legal = legal_name("%s", name);
    return g_strdup(legal ? after_prefix(after_prefix(g_strdelimit(legal, "_", '-'), "nvidia-"), "tesla-")
                          : "");
}

/* How much of `model` the type accounts for: 0 if it is another model. A product name need only begin it, as
 * "Tesla V100" begins "Tesla V100-SXM2-16GB". */
static size_t match_length(const AcceleratorType *type, const char *model)
{
    g_autofree char *own = model_of(type->meta.name);
    if (g_str_equal(own, model))
        return SIZE_MAX;
    size_t best = 0;
    FOR_EACH (product_name, type->product_names) {
        g_autofree char *product = model_of(*product_name);
        size_t length = strlen(product);
        if (g_str_has_prefix(model, product) && (model[length] == '\0' || model[length] == '-'))
            best = MAX(best, length);
    }
    return best;
}

static const AcceleratorType *type_by_alias(const Fleet *fleet, const char *name)
{
    g_autofree char *model = model_of(name);
    const AcceleratorType *likest = NULL;
    size_t best = 0;
    FOR_EACH_NODE (node, fleet_objects(fleet, KIND_ACCELERATOR_TYPE)) {
        size_t score = match_length(g_tree_node_value(node), model);
        if (score > best) {
            best = score;
            likest = g_tree_node_value(node);
        }
    }
    for (size_t i = 0; !likest && i < G_N_ELEMENTS(ALIASES); i++)
        if (g_str_equal(model, ALIASES[i].model))
            likest = fleet_get(fleet, KIND_ACCELERATOR_TYPE, ALIASES[i].type);
    return likest;
}

const char *draft_type(Draft *draft, const char *written, Part source)
{
    g_autofree char *name = legal_name("%s", written);
    if (!name) {
        part_refuse_value(source, "it must be an accelerator type such as nvidia-l4");
        return NULL;
    }
    const json_t *known = draft_find(draft, KIND_ACCELERATOR_TYPE, name);
    if (known)
        return member_text(known, "name");
    const AcceleratorType *meant = type_by_alias(draft->fleet, name);
    if (meant)
        return meant->meta.name;

    part_warn(source, "%s is not a known accelerator type, so it is made, without MIG profiles", name);
    json_t *type = draft_edit(draft, KIND_ACCELERATOR_TYPE, name);
    annotate_original_name(type, written);
    return member_text(type, "name");
}

const char *draft_type_at(Draft *draft, Part source)
{
    const char *written =
        said_or_supplied(source, part_path_end(source), "acceleratorType", draft->options->accelerator_type);
    if (written)
        return draft_type(draft, written, source);
    part_refuse(source,
                "the file does not say which GPU this is: add %s, or give ?acceleratorType=", source.name);
    return NULL;
}

const char *draft_partition_size(const Draft *draft, const char *type, Part source)
{
    const char *written = part_text(source);
    if (!written)
        return NULL;
    g_autofree char *size = g_ascii_strdown(written, -1);
    const AcceleratorType *known = fleet_get(draft->fleet, KIND_ACCELERATOR_TYPE, type);
    if (!known || known->mig_profiles.count == 0) {
        draft_item_decline(draft, source, "%s has no MIG profiles", type);
        return NULL;
    }
    g_autoptr(GString) sizes = g_string_new(NULL);
    FOR_EACH (profile, known->mig_profiles) {
        if (g_str_equal(profile->size, after_prefix(size, "mig-")))
            return profile->size;
        g_string_append_printf(sizes, "%s%s", sizes->len ? ", " : "", profile->size);
    }
    draft_item_decline(draft, source, "%s has only %s", type, sizes->str);
    return NULL;
}
