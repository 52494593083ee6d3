#include "helm_values.h"

/* Steps are separated by spaces. Of a step's alternatives the first that is there is taken, as its tool does.
 */
static const char *const PATHS[] = {
    "spec values|valuesContent",                                  /* Flux's HelmRelease; k3s's HelmChart */
    "spec sources|source helm valuesObject|values",               /* Argo CD's Application */
    "spec template spec sources|source helm valuesObject|values", /* and its ApplicationSet */
    "spec forProvider values",                                    /* Crossplane's Release */
    "helmCharts valuesInline",                                    /* kustomization.yaml */
    "releases values",                                            /* helmfile.yaml */
    "helm values",                                                /* fleet.yaml */
    "data values.yaml",                                           /* a ConfigMap that a HelmRelease reads */
};

static Part take_step(Part part, const char *step)
{
    g_auto(GStrv) keys = g_strsplit(step, "|", -1);
    const char *found = NULL;
    for (char **key = keys; *key && !found; key++)
        found = json_object_iter_key(json_object_iter_at((json_t *)part.json, *key));
    return found ? part_entry(part, found) : part_root(NULL, part.problems);
}

static void follow(GArray *found, Part part, char **steps)
{
    if (json_is_array(part.json)) {
        for (size_t i = 0; i < json_array_size(part.json); i++)
            follow(found, part_item(part, i), steps);
    } else if (part.json && *steps) {
        follow(found, take_step(part, *steps), steps + 1);
    } else if (part.json) {
        g_array_append_val(found, part);
    }
}

GArray *helm_values_in(Part document)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Part));
    for (size_t i = 0; i < G_N_ELEMENTS(PATHS); i++) {
        g_auto(GStrv) steps = g_strsplit(PATHS[i], " ", -1);
        follow(found, document, steps);
    }
    return found;
}
