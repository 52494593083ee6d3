#include "tree_mutator.h"

#include "document.h"
#include "yaml_out.h"

#define DICTIONARY_OPTION "-dict="
#define LONGEST_TEXT 600

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static const char EDGES[] =
    "[null, true, false, [], {}, \"\", -1, 0, 1, 2, 3, 7, 8, 48, 49, 100, 128, 129, 10000, 100000, 1000000,"
    " 2147483647, 2147483648, 288230376151711744, 9223372036854775807, -9223372036854775808, 0.5, 0.001,"
    " 1e-9, 1e18, 1e300, \"1m\", \"1n\", \"7Ei\", \"256Pi\", \"1e12\", \"p\", \"q\", \"r\", \"lab\", "
    "\"asr\"]";

static json_t *edges;
static GPtrArray *words;

/* A member of an object, or an element of an array. */
typedef struct {
    json_t *holder;
    const char *key;
    size_t index;
    json_t *value;
} Place;

void tree_mutator_start(char **arguments)
{
    edges = json_loads(EDGES, 0, NULL);
    words = g_ptr_array_new();
    g_ptr_array_add(words, "name");
    for (; *arguments; arguments++) {
        g_autofree char *text = NULL;
        if (!g_str_has_prefix(*arguments, DICTIONARY_OPTION) ||
            !g_file_get_contents(*arguments + strlen(DICTIONARY_OPTION), &text, NULL, NULL))
            continue;
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        for (char **line = lines; *line; line++)
            if (**line == '"')
                g_ptr_array_add(words, g_strndup(*line + 1, strlen(*line) - 2));
    }
}

static guint below(GRand *random, size_t count)
{
    return (guint)g_rand_int_range(random, 0, (gint32)count);
}

static void gather(json_t *holder, GArray *places)
{
    Place place = {.holder = holder};
    json_object_foreach (holder, place.key, place.value) {
        g_array_append_val(places, place);
        gather(place.value, places);
    }
    json_array_foreach (holder, place.index, place.value) {
        g_array_append_val(places, place);
        gather(place.value, places);
    }
}

static Place any_place(json_t *document, GRand *random)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Place));
    gather(document, places);
    return g_array_index(places, Place, below(random, places->len));
}

static bool has_places(const json_t *document)
{
    return json_object_size(document) > 0 || json_array_size(document) > 0;
}

/* NULL unless the text is a document with something in it. */
static json_t *read_tree(const uint8_t *data, size_t size)
{
    g_auto(Problems) problems = PROBLEMS_INIT;
    json_auto_t *document = json_loadb((const char *)data, size, 0, NULL);
    if (!document)
        document = document_parse((const char *)data, size, SYNTAX_YAML, &problems);
    return has_places(document) ? json_incref(document) : NULL;
}

/* 0 if it does not fit. */
static size_t write_tree(const json_t *document, GRand *random, uint8_t *out, size_t room)
{
    g_autofree char *text = below(random, 4) ? json_dumps(document, JSON_COMPACT) : yaml_write(document);
    size_t length = text ? strlen(text) : 0;
    if (length == 0 || length > room)
        return 0;
    memcpy(out, text, length); // NOLINT(bugprone-not-null-terminated-result): an input is bytes
    return length;
}

static void replace(Place place, json_t *value)
{
    if (place.key)
        json_object_set_new(place.holder, place.key, value);
    else
        json_array_set_new(place.holder, place.index, value);
}

static void add_beside(Place place, const char *key, json_t *value)
{
    if (place.key)
        json_object_set_new(place.holder, key, value);
    else
        json_array_insert_new(place.holder, place.index, value);
}

static json_t *mutated_text(const char *text)
{
    char bytes[LONGEST_TEXT];
    g_strlcpy(bytes, text, sizeof bytes);
    size_t length = LLVMFuzzerMutate((uint8_t *)bytes, strlen(bytes), sizeof bytes);
    g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)length);
    return json_string(valid);
}

static json_t *any_value(json_t *document, Place place, GRand *random)
{
    switch (below(random, 6)) {
    case 0:
    case 1:
        return json_deep_copy(json_array_get(edges, below(random, json_array_size(edges))));
    case 2:
        return json_string(words->pdata[below(random, words->len)]);
    case 3:
        return json_deep_copy(any_place(document, random).value);
    default:
        return mutated_text(json_string_length(place.value) ? json_string_value(place.value) : "1");
    }
}

static void mutate(json_t *document, GRand *random)
{
    Place place = any_place(document, random);
    const char *word = words->pdata[below(random, words->len)];
    switch (below(random, 8)) {
    case 0:
        if (place.key)
            json_object_del(place.holder, place.key);
        else
            json_array_remove(place.holder, place.index);
        break;
    case 1:
        add_beside(place, word, json_deep_copy(place.value));
        break;
    case 2:
        add_beside(place, word, any_value(document, place, random));
        break;
    default:
        replace(place, any_value(document, place, random));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    json_auto_t *document = below(random, 4) ? read_tree(data, size) : NULL;
    if (document)
        mutate(document, random);
    size_t length = document ? write_tree(document, random, data, room) : 0;
    return length ? length : LLVMFuzzerMutate(data, size, room);
}

/* Grafts a part of the other document onto this one. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t room, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    json_auto_t *document = read_tree(data, size);
    json_auto_t *donor = read_tree(other, other_size);
    if (!document || !donor)
        return 0;
    Place graft = any_place(donor, random);
    add_beside(any_place(document, random), graft.key ? graft.key : "items", json_deep_copy(graft.value));
    return write_tree(document, random, out, room);
}
