#include "yaml_out.h"

#include <glib.h>
#include <stdbool.h>
#include <yaml.h>

static int append(void *text, unsigned char *data, size_t size)
{
    g_string_append_len(text, (const char *)data, (gssize)size);
    return 1;
}

/* libyaml quotes what would break the syntax, but knows nothing of types. Numbers, dates and times have so
 * many spellings that whatever starts like one is quoted. */
static bool could_be_mistaken(const char *text)
{
    static const char *const WORDS[] = {"",   "~",   "null", "true", "false", "yes", "no",
                                        "on", "off", "y",    "n",    "<<",    "=",   NULL};
    g_autofree char *lower = g_ascii_strdown(text, -1);
    return g_strv_contains(WORDS, lower) || strchr("0123456789+-.", *text);
}

static void emit(yaml_emitter_t *emitter, yaml_event_t *event)
{
    if (!yaml_emitter_emit(emitter, event))
        g_error("cannot write YAML: %s", emitter->problem);
}

static void emit_scalar(yaml_emitter_t *emitter, const char *text, size_t length, yaml_scalar_style_t style)
{
    yaml_event_t event;
    if (!yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text, (int)length, 1, 1,
                                      style))
        g_error("cannot write YAML: a string is not UTF-8");
    emit(emitter, &event);
}

static void emit_string(yaml_emitter_t *emitter, const char *text, size_t length)
{
    emit_scalar(emitter, text, length,
                strchr(text, '\n')        ? YAML_LITERAL_SCALAR_STYLE
                : could_be_mistaken(text) ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                          : YAML_ANY_SCALAR_STYLE);
}

static void emit_real(yaml_emitter_t *emitter, double real)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.15g", real), NULL) != real)
        g_ascii_dtostr(digits, sizeof digits, real);
    /* Without a point, YAML 1.1 takes 1e+20 for a string. */
    g_autoptr(GString) text = g_string_new(digits);
    if (!strchr(digits, '.'))
        g_string_insert(text, (gssize)strcspn(digits, "e"), ".0");
    emit_scalar(emitter, text->str, text->len, YAML_PLAIN_SCALAR_STYLE);
}

static void emit_value(yaml_emitter_t *emitter, const json_t *value)
{
    yaml_event_t event;
    json_t *each;
    if (json_is_object(value)) {
        yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, YAML_BLOCK_MAPPING_STYLE);
        emit(emitter, &event);
        const char *key;
        json_object_foreach ((json_t *)value, key, each) {
            emit_string(emitter, key, strlen(key));
            emit_value(emitter, each);
        }
        yaml_mapping_end_event_initialize(&event);
        emit(emitter, &event);
    } else if (json_is_array(value)) {
        yaml_sequence_start_event_initialize(&event, NULL, NULL, 1, YAML_BLOCK_SEQUENCE_STYLE);
        emit(emitter, &event);
        size_t index;
        json_array_foreach (value, index, each)
            emit_value(emitter, each);
        yaml_sequence_end_event_initialize(&event);
        emit(emitter, &event);
    } else if (json_is_string(value)) {
        emit_string(emitter, json_string_value(value), json_string_length(value));
    } else if (json_is_real(value)) {
        emit_real(emitter, json_real_value(value));
    } else {
        g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY);
        emit_scalar(emitter, text, strlen(text), YAML_PLAIN_SCALAR_STYLE);
    }
}

char *yaml_write(const json_t *value)
{
    GString *text = g_string_new(NULL);
    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append, text);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);

    yaml_event_t event;
    yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING);
    emit(&emitter, &event);
    yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1);
    emit(&emitter, &event);
    emit_value(&emitter, value);
    yaml_document_end_event_initialize(&event, 1);
    emit(&emitter, &event);
    yaml_stream_end_event_initialize(&event);
    emit(&emitter, &event);
    yaml_emitter_delete(&emitter);
    return g_string_free(text, FALSE);
}

char *yaml_write_documents(const json_t *value)
{
    if (json_array_size(value) == 0)
        return yaml_write(value);
    GString *stream = g_string_new(NULL);
    size_t index;
    json_t *document;
    json_array_foreach (value, index, document) {
        g_autofree char *text = yaml_write(document);
        g_string_append_printf(stream, "%s%s", index ? "---\n" : "", text);
    }
    return g_string_free(stream, FALSE);
}
