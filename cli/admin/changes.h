/* Prints the answer of an apply or an import. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* A line for each object. */
void changes_print(const json_t *answer, bool dry_run);
/* Each field that a dry run would change. */
void changes_print_fields(const json_t *answer);
/* Nothing if the answer has no impact. */
void impact_print(const json_t *answer);
