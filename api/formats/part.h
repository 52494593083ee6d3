/* A part of a vendor's document, read as leniently as the vendor's own tools write it: keys in any case,
 * numbers in quotes, enums by number, one object for a list of one. Each part knows where it stands, so a
 * fault points into the user's file.
 *
 * A reader gives the same answer for a part that is absent and for one that it has just refused. An import
 * therefore reads on to the end, and reports every fault at once. */
#pragma once

#include "object.h"
#include "problems.h"

#include <jansson.h>

#define LONGEST_POINTER 256

typedef struct {
    const json_t *json; /* NULL if absent or null */
    const char *name;   /* for messages: its key, or that of its list */
    Problems *problems;
    char pointer[LONGEST_POINTER];
} Part;

Part part_root(const json_t *document, Problems *problems);

/* A member of an object. Every member of an absent part is absent. */
Part part_get(Part object, const char *key);
/* The first of several spellings that is there, else the first. */
#define PART_GET_ANY(object, ...) part_get_any(object, (const char *const[]){__VA_ARGS__, NULL})
Part part_get_any(Part object, const char *const *keys);
/* The member with exactly this key, in a map whose keys are the user's own. */
Part part_entry(Part map, const char *key);
/* The member that a request wraps its subject in, or the object itself where it has none. */
Part part_unwrap(Part object, const char *key);

/* Whether the part is an object with one of these members. It refuses nothing. */
#define PART_HAS(object, ...) part_has(object, (const char *const[]){__VA_ARGS__, NULL})
bool part_has(Part object, const char *const *keys);

size_t part_count(Part list);
Part part_item(Part list, size_t index);

/* NULL if it is absent or empty. */
const char *part_text(Part part);
/* The last step of a resource path such as projects/p/jobs/train, or all of a plain name. */
const char *part_path_end(Part part);
/* A number from `least` to `most`, or ABSENT. */
int64_t part_integer(Part part, int64_t least, int64_t most);
/* The same from 0 up, where anything above `cap` reads as `cap`. */
int64_t part_integer_capped(Part part, int64_t cap);
/* A number from 0 to `most`, both in units of 10^-decimals, or ABSENT. */
int64_t part_decimal(Part part, int decimals, int64_t most);
/* Whether it is a number above `most`, in units of 10^-decimals. It refuses nothing. */
bool part_exceeds(Part part, int decimals, int64_t most);
OptionalFlag part_flag(Part part);
/* The index of a word in `choices`, which ends in NULL; -1 if there is none. */
int part_choice(Part part, const char *const *choices);
/* The same for a protocol buffer's enum, which may also be written as that index. */
int part_enum(Part part, const char *const *choices);

/* Returns false. */
bool part_refuse(Part part, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds the error "NAME is VALUE, but …" and returns false. */
bool part_refuse_value(Part part, const char *format, ...) G_GNUC_PRINTF(2, 3);
void part_warn(Part part, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Warns of every member but these, for objects in which a mistyped key would change a quota. */
#define PART_EXPECT_ONLY(object, ...) part_expect_only(object, (const char *const[]){__VA_ARGS__, NULL})
void part_expect_only(Part object, const char *const *keys);
