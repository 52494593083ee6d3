#include "yaml_in.h"

#include "bounds.h"

#include <yaml.h>

typedef struct {
    json_t *value;
    size_t nodes; /* what an alias to it expands to */
    size_t bytes;
    int height;
} Anchor;

typedef struct {
    const char *text;
    size_t length;
    yaml_parser_t parser;
    yaml_event_t event;
    GHashTable *anchors;
    size_t nodes;
    size_t most_nodes;
    size_t bytes;
    int deepest;
    Problems *problems;
} Reader;

static void anchor_free(void *anchor)
{
    json_decref(((Anchor *)anchor)->value);
    g_free(anchor);
}

G_GNUC_PRINTF(2, 3)
static json_t *refuse(Reader *reader, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    problems_fail(reader->problems, FAULT_SYNTAX, "", "line %zu: %s", reader->event.start_mark.line + 1,
                  cause);
    return NULL;
}

/* Two characters that look like a space and are not one, which libyaml's messages do not name. */
static const char *invisible_cause(const Reader *reader)
{
    if (memmem(reader->text, reader->length, "\xC2\xA0", 2))
        return "; the text has a no-break space, which YAML does not take for a space";
    return memmem(reader->text, reader->length, "\n\t", 2)
               ? "; a line starts with a tab, but YAML is indented with spaces"
               : "";
}

static bool advance(Reader *reader)
{
    yaml_event_delete(&reader->event);
    yaml_parser_t *parser = &reader->parser;
    if (yaml_parser_parse(parser, &reader->event))
        return true;
    if (parser->error == YAML_READER_ERROR)
        return problems_fail(reader->problems, FAULT_SYNTAX, "", "byte %zu: not UTF-8 text: %s",
                             parser->problem_offset, parser->problem);
    return problems_fail(reader->problems, FAULT_SYNTAX, "", "line %zu, column %zu: not valid YAML: %s%s%s%s",
                         parser->problem_mark.line + 1, parser->problem_mark.column + 1, parser->problem,
                         parser->context ? " " : "", parser->context ? parser->context : "",
                         invisible_cause(reader));
}

static json_t *read_value(Reader *reader, int depth);

static json_t *read_scalar(Reader *reader)
{
    static const char *const NULLS[] = {"", "~", "null", "Null", "NULL", NULL};
    const char *text = (const char *)reader->event.data.scalar.value;
    reader->bytes += reader->event.data.scalar.length;
    if (strlen(text) != reader->event.data.scalar.length)
        return refuse(reader, "text cannot hold a NUL character");
    if (reader->event.data.scalar.plain_implicit && g_strv_contains(NULLS, text))
        return json_null();
    json_t *value = json_string(text);
    return value ? value : refuse(reader, "this text is not valid Unicode");
}

static json_t *read_sequence(Reader *reader, int depth)
{
    json_auto_t *array = json_array();
    while (advance(reader)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return json_incref(array);
        if (json_array_append_new(array, read_value(reader, depth + 1)) != 0)
            break;
    }
    return NULL;
}

/* `<<` brings in the keys of a mapping, or of several, the first winning. */
static bool inherit(Reader *reader, json_t *inherited, json_t *source)
{
    size_t index;
    json_t *each;
    json_array_foreach (source, index, each)
        if (!inherit(reader, inherited, each))
            return false;
    return json_is_array(source) || json_object_update_missing(inherited, source) == 0 ||
           refuse(reader, "<< needs a mapping or a list of mappings");
}

static json_t *read_mapping(Reader *reader, int depth)
{
    json_auto_t *object = json_object();
    json_auto_t *inherited = json_object();
    while (advance(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT) {
            json_object_update_missing(object, inherited);
            return json_incref(object);
        }
        bool merges = reader->event.type == YAML_SCALAR_EVENT && reader->event.data.scalar.plain_implicit &&
                      g_str_equal((const char *)reader->event.data.scalar.value, "<<");
        json_auto_t *key = read_value(reader, depth + 1);
        if (!key)
            break;
        if (!json_is_string(key))
            return refuse(reader, "a key must be text; is this a template that has not been filled in?");
        if (json_object_get(object, json_string_value(key)))
            return refuse(reader, "the key \"%.100s\" appears twice; is a --- missing between two documents?",
                          json_string_value(key));
        json_auto_t *value = advance(reader) ? read_value(reader, depth + 1) : NULL;
        if (!value || (merges && !inherit(reader, inherited, value)))
            break;
        if (!merges)
            json_object_set(object, json_string_value(key), value);
    }
    return NULL;
}

static bool within_limits(Reader *reader, int depth)
{
    reader->deepest = MAX(reader->deepest, depth);
    if (depth > MAX_NESTING)
        return refuse(reader, "the document is nested more than %d levels deep", MAX_NESTING);
    if (reader->nodes > reader->most_nodes || reader->bytes > 4 * MAX_BODY_BYTES)
        return refuse(
            reader,
            "with its aliases expanded, the document has more than %ld MiB of text or %zu " VALUES_RULE,
            4 * MAX_BODY_BYTES >> 20, reader->most_nodes);
    return true;
}

static json_t *read_alias(Reader *reader, int depth)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    const Anchor *anchor = g_hash_table_lookup(reader->anchors, name);
    if (!anchor)
        return refuse(reader, "the alias *%.100s has no anchor before it", name);
    reader->nodes += anchor->nodes;
    reader->bytes += anchor->bytes;
    return within_limits(reader, depth + anchor->height) ? json_deep_copy(anchor->value) : NULL;
}

/* The key that one of CloudFormation's tags is short for, or NULL. Without it, `!Ref Team` would read as the
 * text "Team". */
static char *function_of(const yaml_event_t *event)
{
    static const char *const FUNCTIONS[] = {
        "!And",   "!Base64",      "!Cidr",         "!Equals",    "!FindInMap", "!GetAtt", "!GetAZs",
        "!If",    "!ImportValue", "!Join",         "!Length",    "!Not",       "!Or",     "!Select",
        "!Split", "!Sub",         "!ToJsonString", "!Transform", NULL};
    const char *tag =
        (const char *)(event->type == YAML_SCALAR_EVENT           ? event->data.scalar.tag
                       : event->type == YAML_SEQUENCE_START_EVENT ? event->data.sequence_start.tag
                                                                  : event->data.mapping_start.tag);
    if (g_strcmp0(tag, "!Ref") == 0)
        return g_strdup("Ref");
    return tag && g_strv_contains(FUNCTIONS, tag) ? g_strconcat("Fn::", tag + 1, NULL) : NULL;
}

static json_t *read_value(Reader *reader, int depth)
{
    const yaml_event_t *event = &reader->event;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(reader, depth);

    bool scalar = event->type == YAML_SCALAR_EVENT;
    Anchor start = {NULL, reader->nodes, reader->bytes, reader->deepest};
    reader->nodes += scalar ? 1 : VALUES_PER_CONTAINER;
    reader->deepest = 0;
    if (!within_limits(reader, depth))
        return NULL;
    bool sequence = event->type == YAML_SEQUENCE_START_EVENT;
    g_autofree char *name = g_strdup((const char *)(scalar     ? event->data.scalar.anchor
                                                    : sequence ? event->data.sequence_start.anchor
                                                               : event->data.mapping_start.anchor));
    g_autofree char *function = function_of(event);
    json_t *value = scalar     ? read_scalar(reader)
                    : sequence ? read_sequence(reader, depth)
                               : read_mapping(reader, depth);
    if (value && function)
        value = json_pack("{so}", function, value);
    if (value && name) {
        Anchor anchor = {json_incref(value), reader->nodes - start.nodes, reader->bytes - start.bytes,
                         reader->deepest - depth};
        g_hash_table_insert(reader->anchors, g_steal_pointer(&name), g_memdup2(&anchor, sizeof anchor));
    }
    reader->deepest = MAX(reader->deepest, start.height);
    return value;
}

static json_t *read_documents(Reader *reader)
{
    json_auto_t *documents = json_array();
    while (advance(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT) {
            if (json_array_size(documents) == 0)
                return refuse(reader, "the document is empty");
            return json_incref(json_array_size(documents) == 1 ? json_array_get(documents, 0) : documents);
        }
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        json_auto_t *document = advance(reader) ? read_value(reader, 0) : NULL;
        if (!document)
            break;
        if (!json_is_null(document))
            json_array_append(documents, document);
    }
    return NULL;
}

json_t *yaml_read(const char *text, size_t length, size_t most_values, Problems *problems)
{
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, anchor_free);
    Reader reader = {
        .text = text, .length = length, .anchors = anchors, .most_nodes = most_values, .problems = problems};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, length);
    json_t *result = read_documents(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return result;
}
