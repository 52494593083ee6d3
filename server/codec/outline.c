#include "outline.h"

#include "spelling.h"

#include <yaml.h>

struct Outline {
    GArray *documents; /* yaml_document_t, without the empty ones */
    bool unreadable;
};

static void document_clear(void *document)
{
    yaml_document_delete(document);
}

static bool is_null(const yaml_node_t *node)
{
    static const char *const NULLS[] = {"", "~", "null", "Null", "NULL", NULL};
    return node->type == YAML_SCALAR_NODE && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           g_strv_contains(NULLS, (const char *)node->data.scalar.value);
}

Outline *outline_new(const char *text, size_t length)
{
    Outline *outline = g_new0(Outline, 1);
    outline->documents = g_array_new(FALSE, FALSE, sizeof(yaml_document_t));
    g_array_set_clear_func(outline->documents, document_clear);
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, length);
    for (bool more = true; more;) {
        yaml_document_t document;
        if ((outline->unreadable = !yaml_parser_load(&parser, &document)))
            break;
        const yaml_node_t *root = yaml_document_get_root_node(&document);
        more = root != NULL;
        if (root && !is_null(root))
            g_array_append_val(outline->documents, document);
        else
            yaml_document_delete(&document);
    }
    yaml_parser_delete(&parser);
    return outline;
}

void outline_free(Outline *outline)
{
    g_array_unref(outline->documents);
    g_free(outline);
}

bool outline_is_empty(const Outline *outline)
{
    return !outline->unreadable && outline->documents->len == 0;
}

/* NULL if there is no such member or element. Otherwise moves `*line` to it. */
static const yaml_node_t *descend(yaml_document_t *document, const yaml_node_t *node, const char *step,
                                  size_t *line)
{
    guint64 index = 0;
    if (node->type == YAML_SEQUENCE_NODE && g_ascii_string_to_unsigned(step, 10, 0, G_MAXINT, &index, NULL) &&
        index < (guint64)(node->data.sequence.items.top - node->data.sequence.items.start)) {
        const yaml_node_t *element = yaml_document_get_node(document, node->data.sequence.items.start[index]);
        *line = element->start_mark.line;
        return element;
    }
    if (node->type != YAML_MAPPING_NODE)
        return NULL;
    const yaml_node_t *found = NULL;
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < node->data.mapping.pairs.top;
         pair++) {
        const yaml_node_t *key = yaml_document_get_node(document, pair->key);
        const char *text = key->type == YAML_SCALAR_NODE ? (const char *)key->data.scalar.value : "";
        if (g_str_equal(text, step) || (!found && spelled_alike(text, step))) {
            *line = key->start_mark.line;
            found = yaml_document_get_node(document, pair->value);
        }
    }
    return found;
}

size_t outline_line(const Outline *outline, const char *pointer)
{
    g_auto(GStrv) steps = g_strsplit(pointer + (*pointer == '/'), "/", -1);
    char **step = steps;
    guint64 index = outline->documents->len > 1 && *step ? g_ascii_strtoull(*step++, NULL, 10) : 0;
    if (index >= outline->documents->len)
        return 1;
    yaml_document_t *document = &g_array_index(outline->documents, yaml_document_t, index);
    const yaml_node_t *node = yaml_document_get_root_node(document);
    size_t line = node->start_mark.line;
    for (; node && *step; step++) {
        g_autoptr(GString) key = g_string_new(*step);
        g_string_replace(key, "~1", "/", 0);
        g_string_replace(key, "~0", "~", 0);
        node = descend(document, node, key->str, &line);
    }
    return line + 1;
}
