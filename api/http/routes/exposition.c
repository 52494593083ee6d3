#include "exposition.h"

#include "list.h"

struct Exposition {
    GTree *families; /* name → GString */
};

static void free_text(void *text)
{
    g_string_free(text, TRUE);
}

Exposition *exposition_new(void)
{
    return g_memdup2(&(Exposition){tree_by_name(free_text)}, sizeof(Exposition));
}

void exposition_finish(Exposition *exposition, GString *out)
{
    FOR_EACH_NODE (node, exposition->families)
        g_string_append(out, ((GString *)g_tree_node_value(node))->str);
    g_tree_unref(exposition->families);
    g_free(exposition);
}

static GString *text_of(Exposition *exposition, Family family, const char *type)
{
    GString *text = g_tree_lookup(exposition->families, family.name);
    if (!text) {
        g_tree_insert(exposition->families, (char *)family.name, text = g_string_new(NULL));
        g_string_printf(text, "# HELP %s %s\n# TYPE %s %s\n", family.name, family.help, family.name, type);
    }
    return text;
}

static void add_sample(GString *text, const char *name, const char *suffix, const char *labels, double value)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(text, *labels ? "%s%s{%s} %s\n" : "%s%s%s %s\n", name, suffix, labels,
                           g_ascii_formatd(number, sizeof number, "%.15g", value));
}

void expose(Exposition *exposition, Family family, const char *labels, double value)
{
    add_sample(text_of(exposition, family, g_str_has_suffix(family.name, "_total") ? "counter" : "gauge"),
               family.name, "", labels, value);
}

void expose_histogram(Exposition *exposition, Family family, const char *labels, const Histogram *histogram)
{
    GString *text = text_of(exposition, family, "histogram");
    double count = 0;
    for (int bucket = 0; bucket <= BUCKET_COUNT; bucket++) {
        char bound[G_ASCII_DTOSTR_BUF_SIZE] = "+Inf";
        if (bucket < BUCKET_COUNT)
            g_ascii_formatd(bound, sizeof bound, "%g", (double)BUCKET_BOUNDS[bucket] / G_USEC_PER_SEC);
        g_autofree char *bounded = g_strconcat(labels, *labels ? "," : "", "le=\"", bound, "\"", NULL);
        add_sample(text, family.name, "_bucket", bounded, count += (double)histogram->counts[bucket]);
    }
    add_sample(text, family.name, "_sum", labels, (double)histogram->microseconds / G_USEC_PER_SEC);
    add_sample(text, family.name, "_count", labels, count);
}
