/* Mutates a document as a tree. Changed bytes seldom leave it well-formed, and so seldom get past the syntax.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* libFuzzer's hooks. A target has them if it calls tree_mutator_start. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t room, unsigned seed);

/* Takes its keys and words from the file that libFuzzer's -dict= names. */
void tree_mutator_start(char **arguments);
