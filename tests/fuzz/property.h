/* What every target has: libFuzzer's entry point, and a way to say what must hold. */
#pragma once

#include "problems.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* libFuzzer saves the input of a run that aborts. */
#define REQUIRE(condition, ...) \
    do { \
        if (!(condition)) { \
            fprintf(stderr, "%s:%d: broken: ", __FILE__, __LINE__); \
            fprintf(stderr, __VA_ARGS__); \
            fputc('\n', stderr); \
            abort(); \
        } \
    } while (0)

/* The input up to its first NUL, in a block of its own size, so that ASan sees a read past its end. */
char *input_text(const uint8_t *data, size_t size);

/* A refusal has an error, an acceptance has none, and whatever is said can be sent as JSON. */
void require_explained(bool accepted, const Problems *problems);

/* The first error's detail, for a message. */
const char *first_error(const Problems *problems);
